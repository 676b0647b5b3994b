# The API server's own record of the calls that Paddock's user makes, which the KWOK benchmark counts.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [ResponseStarted, ResponseComplete]
rules:
  - level: None
    userGroups: ["system:masters", "system:serviceaccounts:kserve"]
  - level: Metadata
    userGroups: ["system:serviceaccounts"]
