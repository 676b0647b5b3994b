# Paddock's settings for this workspace, read at start. Each line shows a default; remove its "# " to change it.

# For a team; see docs/team.md.
# database: postgresql://USER@HOST:5432/DATABASE
# kubeconfig: ~/.kube/config

engine:
  # clusters: yes            # no leaves the clusters' runs to other engines
  # stage_attempts: 3
  # retry_delay_s: 2         # doubles after each attempt, up to 60

local:
  # max_parallel_runs: 2     # deployments at once; teardown and deactivation never wait for a slot
  # start_timeout_s: 900     # from starting a server to its first completion
  # stress_requests: 5
  # stress_timeout_s: 120
  # gate_p95_s:              # seconds that the stress check's p95 must stay under; also gate_p50_s and gate_p99_s
  # gate_failures: 0
  # profile: auto            # or manual, to profile only when asked
  # budget_s: 3.7            # the mean latency that a profile looks for
  # llama_server: llama-server   # a name on the PATH, or a full path
  # vllm: vllm
