resource "terraform_data" "web" {
  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.id} leaves ${var.team} at ${var.site} >> log.txt"
  }
}

resource "terraform_data" "db" {
  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.id} leaves >> db.txt"
  }
}
