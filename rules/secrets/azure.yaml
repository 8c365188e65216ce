- id: azure-client-secret
  name: Microsoft Entra client secret
  contains: ["7Q~", "8Q~"]
  pattern: '[\w~.-]{3}[78]Q~[\w~.-]{31,34}'
  minEntropy: 3.8
  hosts:
    - login.microsoftonline.com
    - login.microsoftonline.us
    - login.windows.net
    - login.microsoft.com
    - "*.login.microsoft.com"
    - login.chinacloudapi.cn
    - "*.ciamlogin.com"
  places: [body:client_secret]
  examples:
    - "{{alnum:3}}8Q~{{base64url:34}}"
  nearMisses:
    - "{{alnum:3}}8Q~{{alnum:8}}"

- id: azure-devops-pat
  name: Azure DevOps personal access token
  contains: [AZDO]
  pattern: '[A-Za-z0-9]{75,76}AZDO[A-Za-z0-9]{4,5}\b'
  hosts: [dev.azure.com, "*.dev.azure.com", "*.visualstudio.com"]
  examples:
    - "{{alnum:52}}JQQJ99{{alnum:18}}AZDO{{alnum:4}}"
  nearMisses:
    - "AZDO_PERSONAL_ACCESS_TOKEN"

- id: azure-service-key
  name: Azure AI or other service key
  contains: [JQQJ99]
  pattern: "[A-Za-z0-9]{52}JQQJ99[A-Za-z0-9]{26}"
  unless: "^.{75,76}AZDO"
  hosts:
    - "*.openai.azure.com"
    - "*.cognitiveservices.azure.com"
    - "*.services.ai.azure.com"
    - "*.api.cognitive.microsoft.com"
    - "*.speech.microsoft.com"
    - api.cognitive.microsofttranslator.com
    - "*.search.windows.net"
    - "*.azurecr.io"
    - atlas.microsoft.com
  places: [header:ocp-apim-subscription-key, query:subscription-key]
  examples:
    - "{{alnum:52}}JQQJ99{{alnum:18}}ACOG{{alnum:4}}"
  nearMisses:
    - "{{alnum:12}}JQQJ99{{alnum:12}}"

- id: azure-openai-legacy-key
  name: Azure OpenAI legacy key
  starts: [azure_openai, azure-openai, azureopenai, azure_api]
  pattern: '(?i:(?:azure_openai|azure-openai|azureopenai|azure_api)[\w.-]{0,24}key){{assigned}}([a-f0-9]{32})\b'
  minEntropy: 2
  hosts:
    - "*.openai.azure.com"
    - "*.cognitiveservices.azure.com"
    - "*.services.ai.azure.com"
    - "*.api.cognitive.microsoft.com"
    - "*.speech.microsoft.com"
    - api.cognitive.microsofttranslator.com
  places: [header:ocp-apim-subscription-key]
  examples:
    - "AZURE_OPENAI_API_KEY={{hex:32}}"
    - '"azure_openai_api_key": "{{hex:32}}"'
  nearMisses:
    - 'azure_openai_revision = "{{hex:32}}"'

- id: azure-function-key
  name: Azure Functions key
  contains: [AzFu]
  pattern: '[\w-]{44}AzFu[\w-]{5}[AQgw]=='
  hosts: ["tenant:*.azurewebsites.net"]
  places: [header:x-functions-key, query:code]
  examples:
    - "{{base64url:44}}AzFu{{base64url:5}}A=="
  nearMisses:
    - "AzFunctionApp"

- id: azure-registry-password
  name: Azure Container Registry password
  contains: ["+ACR"]
  pattern: '[A-Za-z0-9+/]{42}\+ACR[A-D][A-Za-z0-9+/]{5}'
  hosts: ["*.azurecr.io"]
  places: [body:password]
  endpoints: "^[^/]+/oauth2/token$"
  examples:
    - "{{base64:42}}+ACRA{{base64:5}}"
  nearMisses:
    - "AKS+ACR"

- id: azure-search-key
  name: Azure AI Search key
  contains: [AzSe]
  pattern: '\b[A-Za-z0-9]{42}AzSe[A-D][A-Za-z0-9]{5}\b'
  minEntropy: 4
  hosts: ["*.search.windows.net"]
  examples:
    - "{{alnum:42}}AzSeB{{alnum:5}}"
  nearMisses:
    - "Get-AzSearchAdminKeyPair"

# Found by its mark, outside a connection string too. It signs requests and is never sent.
- id: azure-marked-storage-key
  name: Azure Storage account key
  contains: ["+ASt"]
  pattern: '[A-Za-z0-9+/]{76}\+ASt[A-Za-z0-9+/]{5}[AQgw]=='
  unlessAfter: "(?i)AccountKey=$"
  examples:
    - "{{base64:76}}+ASt{{base64:5}}A=="
  nearMisses:
    - "{{base64:20}}+ASt{{base64:5}}A=="

- id: teams-webhook
  name: Microsoft Teams webhook URL
  starts: ["/IncomingWebhook/"]
  pattern: '/IncomingWebhook/([a-f0-9]{32}/[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12}(?:/[\w-]{20,})?)'
  hosts: ["*.webhook.office.com", outlook.office.com]
  places: [path]
  examples:
    - "https://example.webhook.office.com/webhookb2/{{uuid}}@{{uuid}}/IncomingWebhook/{{hex:32}}/{{uuid}}"
  nearMisses:
    - "https://example.webhook.office.com/webhookb2/ID/IncomingWebhook/ID"
