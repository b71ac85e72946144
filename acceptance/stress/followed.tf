variable "bulk_kb" {
  type = number
}

resource "terraform_data" "vm" {
  count = 10

  provisioner "local-exec" {
    command = "for line in $(seq 20); do echo \"line $line\"; sleep 0.1; done"
  }

  # Ten instances, and 100 bytes a line.
  provisioner "local-exec" {
    command = "seq -f %099.0f ${var.bulk_kb}"
  }
}
