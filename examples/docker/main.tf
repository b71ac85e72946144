terraform {
  required_providers {
    docker = {
      source = "kreuzwerker/docker"
    }
  }
}

variable "image" {
  description = "An image that has sh and /usr/sbin/sshd."
  default     = "sutler-example-sshd"
}

resource "tls_private_key" "user" {
  algorithm = "ED25519"
}

resource "tls_private_key" "host" {
  algorithm = "ED25519"
}

resource "docker_container" "web" {
  name         = "sutler-example"
  image        = var.image
  network_mode = "bridge"
  entrypoint   = ["sh", "-c"]
  command      = ["mkdir -p /run/sshd && exec /usr/sbin/sshd -D -e -f /dev/null -h /root/.ssh/host_key"]

  ports {
    internal = 22
    ip       = "127.0.0.1"
  }

  upload {
    file    = "/root/.ssh/authorized_keys"
    content = tls_private_key.user.public_key_openssh
  }

  upload {
    file        = "/root/.ssh/host_key"
    content     = tls_private_key.host.private_key_openssh
    permissions = "0600"
  }

  connection {
    host        = "127.0.0.1"
    port        = self.ports[0].external
    user        = "root"
    private_key = tls_private_key.user.private_key_openssh
    host_key    = tls_private_key.host.public_key_openssh
  }

  provisioner "file" {
    content     = "Hello from Sutler\n"
    destination = "/root/greeting"
  }

  provisioner "remote-exec" {
    inline = ["set -e", "cp /root/greeting /etc/motd", "echo installed: $(cat /etc/motd)"]
  }

  provisioner "remote-exec" {
    when   = destroy
    inline = ["echo draining: $(cat /etc/motd)"]
  }
}
