locals {
  egg = terraform_data.hen.id
}
resource "terraform_data" "hen" { input = local.egg }
