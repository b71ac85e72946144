variable "release" {
  description = "The version to bake into the image."
  type        = string
  default     = "1.0.0"
}

# Built again only when the release or a file under image/ changes.
resource "terraform_data" "image" {
  triggers_replace = {
    release = var.release
    files   = { for name in fileset("image", "**") : name => filesha256("image/${name}") }
  }

  provisioner "local-exec" {
    command     = "packer build -color=false image"
    environment = { PKR_VAR_release = var.release }
    timeout     = "30m"
  }

  provisioner "local-exec" {
    command = "jq -er '.builds[-1].custom_data.image_id' generated/manifest.json"
    capture = "id"
  }
}

resource "sutler_sandbox" "web" {
  # The old host serves until the new one has passed all its steps.
  lifecycle {
    create_before_destroy = true
    replace_triggered_by  = [terraform_data.image]
  }

  connection {
    host        = self.host
    port        = self.port
    user        = self.user
    private_key = self.private_key
    host_key    = self.host_key
  }

  # A sandbox cannot boot from an image, so it gets the archive and unpacks it.
  provisioner "file" {
    source      = "generated/${terraform_data.image.captured.id}.tar"
    destination = "image.tar"
  }

  provisioner "remote-exec" {
    inline = ["set -e", "tar -xf image.tar", "echo \"serving $(cat app/release)\""]
  }

  provisioner "remote-exec" {
    when   = destroy
    inline = ["echo \"draining $(cat app/release)\""]
  }
}

output "image_id" {
  value = terraform_data.image.captured.id
}
