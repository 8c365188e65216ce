# What the jail and the hooks protect. Patterns are gitignore's: relative to the project, or from `~/` or `//` (the root).

# Cannot be read.
hidden:
  - ~/.ssh/
  - ~/.aws/
  - ~/.azure/
  - ~/.gnupg/
  - ~/.kube/
  - ~/.oci/
  - ~/.password-store/
  - ~/.pki/
  - ~/.config/gcloud/
  - ~/.config/op/
  - ~/.config/sops/
  - ~/.config/rclone/
  - ~/.config/doctl/
  - ~/.config/hub
  - ~/.config/glab-cli/
  - ~/.config/gh/hosts.yml
  - ~/.config/git/credentials
  - ~/.config/containers/auth.json
  - ~/.docker/config.json
  - ~/.cargo/credentials.toml
  - ~/.cargo/credentials
  - ~/.gem/credentials
  - ~/.terraform.d/credentials.tfrc.json
  - ~/.git-credentials
  - ~/.netrc
  - ~/.pypirc
  - ~/.pgpass
  - ~/.my.cnf
  - ~/.s3cfg
  - ~/.boto
  - ~/.vault-token
  - ~/.Xauthority
  - ~/.bash_history
  - ~/.zsh_history
  - ~/.psql_history
  - ~/.mysql_history
  - ~/.local/share/fish/fish_history
  - ~/.local/share/keyrings/
  - ~/.local/share/kwalletd/
  - ~/.mozilla/
  - ~/.thunderbird/
  - ~/.config/google-chrome/
  - ~/.config/chromium/
  - ~/.config/BraveSoftware/
  - ~/.electrum/
  - ~/.bitcoin/
  - ~/.ethereum/keystore/
  - ~/.config/solana/
  - ~/Library/Cookies/
  - ~/Library/Application Support/Google/Chrome/
  - ~/Library/Application Support/Firefox/
  - ~/.claude/.credentials.json
  - ~/.codex/auth.json
  - ~/.gemini/oauth_creds.json
  - ~/secrets/
  - ~/.secrets
  - //etc/shadow
  - //etc/shadow-
  - //etc/gshadow
  - //etc/gshadow-
  - //etc/ssl/private/
  - //etc/ssh/ssh_host_*_key
  - secrets/
  - .secrets
  - id_rsa
  - id_ecdsa
  - id_ed25519

# Stores that clients need in order to log in. The jail gets a copy with stand-ins, where one can be made.
lookAlike:
  - ~/.npmrc
  - ~/.netrc
  - ~/.git-credentials
  - ~/.gitconfig
  - ~/.pypirc
  - ~/.config/git/credentials
  - ~/.config/gh/hosts.yml
  - ~/.config/pip/pip.conf
  - ~/.config/.wrangler/config/default.toml
  - ~/.wrangler/config/default.toml
  - ~/Library/Preferences/.wrangler/config/default.toml
  - ~/.cargo/credentials.toml
  - ~/.claude.json
  - ~/.claude/settings.json
  - ~/.claude/.credentials.json
  - ~/.codex/auth.json

# Cannot be changed: it would loosen the guard, or run unasked outside.
readOnly:
  - outgate.yaml
  - outgate.local.yaml
  - .cursorignore
  - .claude/
  - .cursor/
  - .codex/
  - .gemini/
  - .mcp.json
  - .envrc
  - .husky/
  - .githooks/
  - .pre-commit-config.yaml
  - .vscode/settings.json
  - .vscode/tasks.json
  - .vscode/mcp.json
  - "**/.git/hooks/"
  - "**/.git/commondir"
  - "**/.git/config.worktree"
  - "**/.git/modules/**/hooks/"
  - ~/.bashrc
  - ~/.bash_profile
  - ~/.bash_login
  - ~/.bash_logout
  - ~/.bash_aliases
  - ~/.profile
  - ~/.zshrc
  - ~/.zshenv
  - ~/.zprofile
  - ~/.zlogin
  - ~/.config/fish/
  - ~/.config/git/
  - ~/.config/systemd/
  - ~/.config/autostart/
  - ~/Library/LaunchAgents/
  - ~/.gitconfig
  - ~/.npmrc
  - ~/.claude/settings.json
  - ~/.claude/settings.local.json
  - ~/.claude/hooks/
  - ~/.claude/commands/
  - ~/.claude/agents/
  - ~/.claude/skills/
  - ~/.claude/plugins/
  - ~/.claude/local/
  - ~/.codex/config.toml
  - ~/.codex/hooks.json
  - ~/.codex/.env
  - ~/.codex/rules/
  - ~/.codex/plugins/
  - ~/.gemini/settings.json
  - ~/.gemini/trustedFolders.json
  - ~/.gemini/trusted_hooks.json
  - ~/.gemini/.env
  - ~/.gemini/commands/
  - ~/.gemini/extensions/
  - ~/.gemini/policies/
  - ~/.cursor/hooks.json
  - ~/.cursor/mcp.json
  - ~/.cursor/cli-config.json
  - ~/.cursor/extensions/
  - ~/.copilot/mcp-config.json

# Writable, by the provider whose agent keeps it. That agent alone also gets its own login as it is.
agentState:
  anthropic: [~/.claude/, ~/.claude.json]
  openai: [~/.codex/]
  google: [~/.gemini/]
  cursor: [~/.cursor/]
  github: [~/.copilot/]

# Made before the jail starts, where their folder exists, so that there is something to make read-only.
blanks:
  ~/.claude/settings.json: "{}\n"
  ~/.codex/config.toml: ""
  ~/.gemini/settings.json: "{}\n"

# The jail has caches of its own, for each project: what it put into the user's would run outside later.
caches:
  - ~/.cache
  - ~/.npm
  - ~/.cargo/registry
  - ~/.cargo/git
  - ~/.m2/repository
  - ~/.gradle
  - ~/.bun/install/cache
  - ~/.yarn/berry
  - ~/.local/share/pnpm/store
  - ~/.claude/shell-snapshots
  - ~/.claude/session-env
  - ~/.codex/shell_snapshots

# Installed tools that happen to live in a cache.
keptInCaches:
  - ~/.cache/ms-playwright
  - ~/.cache/puppeteer
  - ~/.cache/Cypress
  - ~/.cache/node/corepack
  - ~/.cache/pypoetry/virtualenvs
