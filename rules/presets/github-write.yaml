description: Pull requests and issues of the project's own GitHub remotes
remotes:
  on: github.com
  allow:
    - host: api.github.com
      methods: [GET, POST, PATCH, PUT]
      paths: ["/repos/{repo}/pulls/**", "/repos/{repo}/issues/**"]
    - host: api.github.com
      methods: [POST]
      paths: [/graphql]
      graphql: queries
      writes:
        mutations:
          - createIssue
          - updateIssue
          - updateIssueIssueType
          - closeIssue
          - reopenIssue
          - createPullRequest
          - updatePullRequest
          - updatePullRequestBranch
          - closePullRequest
          - reopenPullRequest
          - markPullRequestReadyForReview
          - convertPullRequestToDraft
          - mergePullRequest
          - enablePullRequestAutoMerge
          - disablePullRequestAutoMerge
          - requestReviews
          - requestReviewsByLogin
          - addPullRequestReview
          - addPullRequestReviewThreadReply
          - resolveReviewThread
          - unresolveReviewThread
          - addComment
          - updateIssueComment
          - deleteIssueComment
          - addLabelsToLabelable
          - removeLabelsFromLabelable
          - replaceActorsForAssignable
          - addSubIssue
          - removeSubIssue
          - addBlockedBy
          - removeBlockedBy
          - lockLockable
          - unlockLockable
        # Not projectIds or agentAssignment: a project, or an agent's task, can lie outside the repository.
        freeInputs:
          # Text
          - title
          - body
          - comments
          - threads
          - commitHeadline
          - commitBody
          - authorEmail
          - clientMutationId
          # Choices
          - state
          - stateReason
          - lockReason
          - draft
          - event
          - union
          - replaceParent
          - maintainerCanModify
          - mergeMethod
          - updateMethod
          # Branches, commits, labels and the like, which hold no text of the issue
          - baseRefName
          - headRefName
          - commitOID
          - expectedHeadOid
          - issueTemplate
          - issueTypeId
          - labelIds
          - milestoneId
          # People: to be assigned or asked opens a repository to nobody
          - assigneeIds
          - actorIds
          - actorLogins
          - userIds
          - userLogins
          - teamIds
          - teamSlugs
          - botIds
          - botLogins
