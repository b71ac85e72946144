terraform {
  backend "http" {
    address = "http://127.0.0.1:8099/"
  }
}

provider "random" {
  alias = "other"
}

resource "random_password" "db" {
  provider = random.other
  length   = 20
}

resource "tls_private_key" "login" {
  algorithm = "ED25519"
}

module "site" {
  source   = "./site"
  for_each = toset(["eu", "us"])
  name     = each.key
  password = random_password.db.result
}

output "password" {
  value     = random_password.db.result
  sensitive = true
}
