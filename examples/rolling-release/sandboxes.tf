# Throwaway SSH hosts on this machine, for trying the example without a fleet.

variable "sandboxes" {
  description = "How many sandboxes stand in, if no hosts are given."
  type        = number
  default     = 12
}

locals {
  sandbox_ports = { for n in range(var.sandboxes) : format("web%02d", n + 1) => 8801 + n if length(var.hosts) == 0 }

  sandboxes = {
    for name, port in local.sandbox_ports : name => {
      address   = sutler_sandbox.host[name].host
      user      = sutler_sandbox.host[name].user
      ssh_port  = sutler_sandbox.host[name].port
      http_port = port
    }
  }
}

resource "sutler_sandbox" "host" {
  for_each = local.sandbox_ports
}
