# Every Batch resource of the provider. With `changed`, some settings differ and others are gone.
variable "changed" { type = bool }

locals {
  role  = "arn:aws:iam::123456789012:role/batch"
  first = var.changed ? [] : [1]
  container = {
    image                = var.changed ? "busybox:2" : "busybox:1"
    command              = ["echo", "Ref::word"]
    resourceRequirements = [{ type = "VCPU", value = "1" }, { type = "MEMORY", value = "64" }]
  }
}

resource "aws_batch_compute_environment" "ec2" {
  name = "ec2"
  type = "MANAGED"
  tags = var.changed ? { kept = "2" } : { kept = "1", gone = "1" }
  compute_resources {
    type                = "EC2"
    allocation_strategy = "BEST_FIT_PROGRESSIVE"
    max_vcpus           = var.changed ? 32 : 16
    instance_type       = var.changed ? ["c5"] : ["c5", "m5"]
    instance_role       = "arn:aws:iam::123456789012:instance-profile/ecs"
    subnets             = ["subnet-1"]
    security_group_ids  = ["sg-1"]
    ec2_key_pair        = var.changed ? null : "key"
    image_id            = var.changed ? null : "ami-1"
    tags                = var.changed ? { kept = "2" } : { kept = "1", gone = "1" }
    # Without this block, the provider would replace the environment.
    launch_template {
      launch_template_id = "lt-1"
      version            = var.changed ? "2" : "1"
    }
  }
  update_policy {
    job_execution_timeout_minutes = var.changed ? 60 : 30
    terminate_jobs_on_update      = !var.changed
  }
}

resource "aws_batch_compute_environment" "fargate" {
  name         = "fargate"
  type         = "MANAGED"
  service_role = local.role
  compute_resources {
    type               = "FARGATE"
    max_vcpus          = var.changed ? 8 : 4
    subnets            = var.changed ? ["subnet-2"] : ["subnet-1", "subnet-2"]
    security_group_ids = ["sg-1"]
  }
}

resource "aws_batch_compute_environment" "unmanaged" {
  name         = "unmanaged"
  type         = "UNMANAGED"
  service_role = local.role
  state        = var.changed ? "DISABLED" : "ENABLED"
}

resource "aws_batch_scheduling_policy" "fair" {
  name = "fair"
  tags = var.changed ? null : { gone = "1" }
  fair_share_policy {
    share_decay_seconds = 3600
    compute_reservation = var.changed ? null : 10
    dynamic "share_distribution" {
      for_each = var.changed ? ["prod*"] : ["prod*", "test"]
      content {
        share_identifier = share_distribution.value
        weight_factor    = 0.1
      }
    }
  }
}

resource "aws_batch_job_queue" "queue" {
  name                  = "queue"
  state                 = "ENABLED"
  priority              = var.changed ? 2 : 1
  scheduling_policy_arn = aws_batch_scheduling_policy.fair.arn
  dynamic "compute_environment_order" {
    for_each = concat([aws_batch_compute_environment.ec2.arn], var.changed ? [] : [aws_batch_compute_environment.unmanaged.arn])
    content {
      order               = compute_environment_order.key
      compute_environment = compute_environment_order.value
    }
  }
  # One stays. For the removal of the last one, the provider sends no field at all.
  dynamic "job_state_time_limit_action" {
    for_each = concat(["MISCONFIGURATION:JOB_RESOURCE_REQUIREMENT"], var.changed ? [] : ["CAPACITY:INSUFFICIENT_INSTANCE_CAPACITY"])
    content {
      action           = "CANCEL"
      max_time_seconds = 600
      reason           = job_state_time_limit_action.value
      state            = "RUNNABLE"
    }
  }
}

resource "aws_batch_job_definition" "container" {
  name                  = "container"
  type                  = "container"
  container_properties  = jsonencode(local.container)
  parameters            = { word = "hello" }
  platform_capabilities = ["EC2"]
  propagate_tags        = !var.changed
  scheduling_priority   = var.changed ? null : 5
  dynamic "retry_strategy" {
    for_each = local.first
    content {
      attempts = 3
      evaluate_on_exit {
        action       = "RETRY"
        on_exit_code = "1*"
      }
    }
  }
  dynamic "timeout" {
    for_each = local.first
    content { attempt_duration_seconds = 60 }
  }
}

resource "aws_batch_job_definition" "nodes" {
  name = "nodes"
  type = "multinode"
  node_properties = jsonencode({
    numNodes            = var.changed ? 2 : 3
    mainNode            = 0
    nodeRangeProperties = [{ targetNodes = "0:", container = local.container }]
  })
}

resource "aws_batch_job_definition" "task" {
  name           = "task"
  type           = "container"
  ecs_properties = jsonencode({ taskProperties = [{ containers = [merge(local.container, { name = "work", essential = true })] }] })
}

resource "aws_batch_job_definition" "pod" {
  name = "pod"
  type = "container"
  eks_properties {
    pod_properties {
      host_network = !var.changed
      containers {
        image   = local.container.image
        command = ["true"]
        resources { limits = { cpu = "1", memory = "64Mi" } }
      }
    }
  }
}
