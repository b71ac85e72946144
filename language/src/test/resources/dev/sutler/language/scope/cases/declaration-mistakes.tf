terraform {
  required_version = "~> 0.12"
}
resourse "terraform_data" "a" {}
resource "terraform_data" {}
resource "terraform_data" "b" {
  count      = 1
  for_each   = {}
  depends_on = [terraform_data.a.id]
  provisioner "local-exec" {
    when = never
  }
}
resource "terraform_data" "b" {}
variable "size" {
  type    = number
  default = "many"
  descripton = "misspelt"
}
variable "shape" { type = list(optional(string)) }
output "nothing" {}
