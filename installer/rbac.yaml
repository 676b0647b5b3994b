# The least that Paddock needs. Apply it in the target's namespace, then bind it as docs/cluster.md shows:
#   kubectl apply --namespace NAMESPACE --filename installer/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: paddock
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, get, list, watch, delete]
  # Pods are created only in dry runs, and deleted directly only to restart a replica, or when someone has removed their owner.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, delete]
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [list, watch]
  # Not needed with `access: url`, if metrics come from `prometheus` or by `scrape: pod-ip`.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [get, create]
  # Not needed with `serving: deployment`.
  - apiGroups: [serving.kserve.io]
    resources: [inferenceservices]
    verbs: [create, get, list, watch, patch, delete]
  # With `serving: kserve`, only get, and list and watch on deployments, are needed of these two rules.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [create, get, list, watch, patch, delete]
  - apiGroups: [""]
    resources: [services]
    verbs: [create, get, list, delete]
  # To see that KServe would take over nobody's objects. Not needed with `serving: deployment`.
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [get]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [get]
  - apiGroups: [serving.knative.dev]
    resources: [services]
    verbs: [get]
  - apiGroups: [networking.istio.io]
    resources: [virtualservices]
    verbs: [get]
  # Unless the target has a `gateway` or a `public_gateway`, only get is needed, for the same purpose.
  - apiGroups: [gateway.networking.k8s.io]
    resources: [httproutes]
    verbs: [create, get, patch, delete]
  # Change the names to those of your target's credentials_secret, hub_secret and api_key_secret.
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [paddock-s3, paddock-hub, paddock-api-key]
    verbs: [get]
---
# Optional. It lets Paddock compare pods with nodes and count GPUs, and shows its holder every pod's description in every namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: paddock-gpus
rules:
  - apiGroups: [""]
    resources: [nodes, pods]
    verbs: [list]
