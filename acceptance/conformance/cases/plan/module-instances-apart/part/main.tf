variable "name" {}

resource "local_file" "settings" {
  filename = "${var.name}.txt"
  content  = var.name
}

data "local_file" "settings" {
  filename = local_file.settings.filename
}

resource "terraform_data" "vm" {
  triggers_replace = data.local_file.settings.content
}
