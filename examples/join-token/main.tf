variable "agents" {
  description = "How many hosts join the server."
  type        = number
  default     = 2
}

resource "sutler_sandbox" "server" {
  connection {
    host        = self.host
    port        = self.port
    user        = self.user
    private_key = self.private_key
    host_key    = self.host_key
  }

  # A step that uses a sensitive value has a sensitive capture: it stays out of the log, and is masked from then on.
  provisioner "remote-exec" {
    script      = "${path.module}/issue-token.sh"
    environment = { TOKEN_FILE = sensitive("cluster.token") }
    capture     = "token"
  }
}

# The reference to the capture makes the agents wait for the server.
resource "sutler_sandbox" "agent" {
  count = var.agents

  connection {
    host        = self.host
    port        = self.port
    user        = self.user
    private_key = self.private_key
    host_key    = self.host_key
  }

  provisioner "remote-exec" {
    script = "${path.module}/join.sh"
    unless = "test -s agent.conf"
    environment = {
      SERVER = "${sutler_sandbox.server.host}:${sutler_sandbox.server.port}"
      TOKEN  = sutler_sandbox.server.captured.token
    }

    retry {
      attempts = 5
    }
  }

  # A new server has a new token, which the old agents do not know.
  lifecycle {
    replace_triggered_by = [sutler_sandbox.server]
  }
}

output "server_home" {
  value = sutler_sandbox.server.home
}

output "agent_homes" {
  value = sutler_sandbox.agent[*].home
}
