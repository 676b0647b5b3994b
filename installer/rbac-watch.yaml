# All that a watch-only target needs. It can change nothing in the cluster, and reads no Secret.
#   kubectl apply --namespace NAMESPACE --filename installer/rbac-watch.yaml
#   kubectl create rolebinding paddock-watch --namespace NAMESPACE --role paddock-watch --user YOU
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: paddock-watch
rules:
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list, watch]
  - apiGroups: [serving.kserve.io]
    resources: [inferenceservices, llminferenceservices]
    verbs: [list, watch]
  # A tunnel reaches any port of any pod in the namespace. It is not needed with `prometheus` or `scrape: pod-ip`.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [get, create]
