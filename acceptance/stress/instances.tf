variable "n" {}

resource "terraform_data" "vm" {
  count = var.n
  input = { name = "vm-${count.index}", zone = "zone-${count.index % 3}" }
  provisioner "local-exec" { command = "echo ${count.index} >> log.txt" }
}

output "ids" { value = terraform_data.vm[*].id }
