variable "name" {}
variable "password" {}

resource "local_file" "page" {
  count    = 2
  filename = "${var.name}-${count.index}.txt"
  content  = var.name
}

data "local_file" "page" {
  filename = local_file.page[0].filename
}

resource "terraform_data" "vm" {
  input = { page = data.local_file.page.content, passwords = tolist([var.password]), ports = toset([22, 80]) }

  provisioner "local-exec" {
    command = "echo made >> log.txt"
  }

  lifecycle {
    create_before_destroy = true
  }
}
