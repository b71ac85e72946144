variable "region" { default = "eu" }
locals {
  misspelt = var.regoin
  untaken  = true ? 1 : local.ghost
  bare     = [for item in item : item]
  outside  = self.id
}
resource "terraform_data" "many" {
  count = 2
  input = each.key
}
output "a" { value = terraform_data.many.id }
