module "a" { source = "./a" }
resource "terraform_data" "a" {
  lifecycle { ignore_changes = all }
}
