variable "monitoring_url" {
  description = "The monitoring system's API."
  type        = string
  default     = "http://127.0.0.1:8701"
}

variable "monitoring_token" {
  description = "A token that may add and remove targets."
  type        = string
  sensitive   = true
}

resource "sutler_sandbox" "web" {}

# A resource of its own: if monitoring is down, the registration is tainted and the host is not.
# As it depends on the host, it is destroyed first, so nobody is paged for a planned removal.
resource "terraform_data" "registration" {
  triggers_replace = "${sutler_sandbox.web.host}:${sutler_sandbox.web.port}"

  # PUT and DELETE of a named target are safe to repeat.
  provisioner "local-exec" {
    command = "sh monitoring.sh register"
    environment = {
      URL    = "${var.monitoring_url}/targets/${self.id}"
      TOKEN  = var.monitoring_token
      TARGET = jsonencode({ job = "web", address = self.triggers_replace })
    }

    retry {
      attempts = 5
      delay    = "1s"
    }
  }

  # A registration that failed may still have arrived, so the hook runs for a tainted one too.
  provisioner "local-exec" {
    when       = destroy
    on_tainted = true
    command    = "sh monitoring.sh deregister"
    environment = {
      URL   = "${var.monitoring_url}/targets/${self.id}"
      TOKEN = var.monitoring_token
    }

    retry {
      attempts = 5
      delay    = "1s"
    }
  }
}
