# Precedence, the two splats, and where line breaks count.
output "precedence" { value = [1 + 2 * 3, (1 + 2) * 3, 10 - 2 - 3, -1 - -2, !true == false, 1 < 2 == true] }
output "conditionals" { value = false ? 1 : false ? 2 : 3 }
output "full_splat" { value = [{ a = [1, 2] }, { a = [3, 4] }][*].a[0] }
output "attribute_splat" { value = [{ a = [1, 2] }, { a = [3, 4] }].*.a[0] }
output "legacy_index" { value = [{ enabled = 1e2 }].0.enabled }
output "keys" { value = { null = 1, "b" : 2, (1 + 1) = 3, größe-1 = 4 } }
output "grouped" {
  value = { // a for expression may span lines
    for index, word in ["a", "b", "a"] :
    word => index... /* grouped */
    if index != 1
  }
}
