// unit dimensions, level 0, edits all
sdy.mesh @mesh = <["x"=2, "y"=2]>
func.func @main(%a: tensor<2x1x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {}, {"y", ?}p1]>}) -> (tensor<2x1x2xf32>, tensor<2x1x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {?}, {}], replicated={"x"}>}) {
  %0 = sdy.sharding_constraint %a <@mesh, [{}, {"x"}, {"y"}]> : tensor<2x1x2xf32>
  %1 = stablehlo.abs %0 {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"y"}, {}, {"x"}]>]>} : tensor<2x1x2xf32>
  return %0, %1 : tensor<2x1x2xf32>, tensor<2x1x2xf32>
}
// becomes
sdy.mesh @mesh = <["x"=2, "y"=2]>
func.func @main(%a: tensor<2x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}, {"y", ?}p1]>}) -> (tensor<2x2xf32>, tensor<2x2xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"y"}, {}], replicated={"x"}>}) {
  %0 = sdy.sharding_constraint %a <@mesh, [{}, {"y"}]> : tensor<2x2xf32>
  %1 = stablehlo.abs %0 {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"y"}, {"x"}]>]>} : tensor<2x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}
