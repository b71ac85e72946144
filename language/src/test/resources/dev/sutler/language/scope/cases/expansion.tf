resource "terraform_data" "single" {}
resource "terraform_data" "counted" { count = "2" }
resource "terraform_data" "none" { count = 0 }
resource "terraform_data" "keyed" { for_each = { b = terraform_data.single.id, a = 1 } }
