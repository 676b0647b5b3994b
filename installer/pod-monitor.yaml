# Has a Prometheus that is run by the Prometheus Operator scrape Paddock's servers. Add the labels that its podMonitorSelector wants.
#   kubectl apply --namespace NAMESPACE --filename installer/pod-monitor.yaml
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: paddock
spec:
  selector:
    matchLabels:
      app.kubernetes.io/managed-by: paddock
  podMetricsEndpoints:
    - portNumber: 8080
      interval: 15s
