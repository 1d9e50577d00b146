# Argo CD's health check for BatchJobs:
#   kubectl patch configmap argocd-cm --namespace argocd --patch-file argocd-cm.yaml
data:
  resource.customizations.health.batchjob.dev_BatchJob: |
    local status = obj.status or {}
    local holds, message = {}, status.statusReason or ""
    for _, condition in ipairs(status.conditions or {}) do
      holds[condition.type] = condition.status == "True"
    end
    if holds.Stalled and not holds.Failed then
      return {status = "Degraded", message = message}
    elseif status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "Waiting for the operator"}
    elseif holds.Complete and holds.Outdated then
      return {status = "Degraded", message = message}
    elseif holds.Complete then
      return {status = "Healthy", message = message}
    elseif holds.Failed then
      return {status = "Degraded", message = message}
    elseif obj.spec.suspend then
      return {status = "Suspended", message = message}
    end
    return {status = "Progressing", message = (status.progress or "") .. " " .. message}
