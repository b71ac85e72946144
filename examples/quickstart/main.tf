variable "broken" {
  description = "Makes the install step fail for good, to show a taint."
  type        = bool
  default     = false
}

# A throwaway SSH host on this machine, so no cloud account is needed.
resource "sutler_sandbox" "web" {
  connection {
    host        = self.host
    port        = self.port
    user        = self.user
    private_key = self.private_key
    host_key    = self.host_key
  }

  provisioner "file" {
    source      = "${path.module}/app.conf"
    destination = "app.conf"
  }

  # The script fails once, as a package mirror might.
  provisioner "remote-exec" {
    script      = "${path.module}/install.sh"
    environment = { BROKEN = var.broken }

    retry {
      attempts = 3
      delay    = "1s"
    }
  }

  provisioner "local-exec" {
    command = "echo 'web ansible_host=${self.host} ansible_port=${self.port}' > inventory.ini"
  }

  provisioner "local-exec" {
    when    = destroy
    command = "rm -f inventory.ini && echo 'web is out of the inventory'"
  }
}

output "address" {
  value = "${sutler_sandbox.web.host}:${sutler_sandbox.web.port}"
}
