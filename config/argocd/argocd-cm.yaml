# A patch for Argo CD's ConfigMap. Only this one key takes wildcards.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations: |
    openstack.k-orc.cloud/*: &available
      health.lua: |
        local found = {}
        for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
          found[condition.type] = condition
        end
        local progressing, available = found.Progressing, found.Available or {}
        if progressing == nil or progressing.observedGeneration ~= obj.metadata.generation then
          return {status = "Progressing", message = "Waiting for Keelson to see this spec"}
        end
        local health = "Progressing"
        if progressing.reason == "Paused" then
          health = "Suspended"
        elseif progressing.status == "False" and progressing.reason ~= "Success" then
          health = "Degraded"
        elseif progressing.status == "False" and available.status == "True" then
          health = "Healthy"
        end
        return {status = health, message = progressing.message}
    pcd.keelson.dev/*: *available
    ovirt.keelson.dev/*: *available
    infrastructure.cluster.x-k8s.io/OxideCluster: &ready
      health.lua: |
        local found = {}
        for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
          found[condition.type] = condition
        end
        local ready, paused = found.Ready, found.Paused or {}
        if paused.status == "True" then
          return {status = "Suspended", message = "Paused"}
        elseif ready == nil or ready.observedGeneration ~= obj.metadata.generation then
          return {status = "Progressing", message = "Waiting for Keelson to see this spec"}
        end
        local terminal = {
          InvalidConfiguration = true, UnrecoverableError = true, InstanceDeleted = true, BootstrapDataTooLarge = true,
        }
        local health = "Progressing"
        if ready.status == "True" then
          health = "Healthy"
        elseif terminal[ready.reason] then
          health = "Degraded"
        end
        return {status = health, message = ready.message}
    infrastructure.cluster.x-k8s.io/OxideMachine: *ready
