variable "names" {
  type    = list(string)
  default = ["a"]
}

module "part" {
  source   = "./part"
  for_each = toset(var.names)
  name     = each.key
}
