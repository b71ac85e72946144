variable "service" {
  type = object({
    name   = string
    note   = optional(string)
    limits = optional(object({ cpu = optional(number, 2) }), {})
    routes = list(object({ weight = optional(number, 1) }))
  })
  default = { name = 7, surplus = 1, routes = [{ weight = null }, { weight = "5" }] }
}
output "service" { value = var.service }
