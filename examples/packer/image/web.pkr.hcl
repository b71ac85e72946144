variable "release" {
  type = string
}

locals {
  image_id = "web-${substr(uuidv4(), 0, 8)}"
}

# The null builder starts no machine, so the image is an archive that is made here.
source "null" "web" {
  communicator = "none"
}

build {
  sources = ["source.null.web"]

  provisioner "shell-local" {
    env = { RELEASE = var.release, IMAGE_ID = local.image_id }
    inline = [
      "mkdir -p generated/app",
      "echo \"$RELEASE\" >generated/app/release",
      "tar -C generated -cf \"generated/$IMAGE_ID.tar\" app",
    ]
  }

  post-processor "manifest" {
    output      = "generated/manifest.json"
    custom_data = { image_id = local.image_id }
  }
}
