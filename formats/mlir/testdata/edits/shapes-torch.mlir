// shapes, level 1, edits all
func.func @main(%x: !torch.vtensor<[3,20],f32>) -> !torch.vtensor<[5,3,4],f32> {
  %int3 = torch.constant.int 3
  %int5 = torch.constant.int 5
  %rest = torch.constant.int -1
  %sizes = torch.prim.ListConstruct %int3, %int5, %rest : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.view %x, %sizes : !torch.vtensor<[3,20],f32>, !torch.list<int> -> !torch.vtensor<[3,5,4],f32>
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %1 = torch.aten.transpose.int %0, %int0, %int1 : !torch.vtensor<[3,5,4],f32>, !torch.int, !torch.int -> !torch.vtensor<[5,3,4],f32>
  return %1 : !torch.vtensor<[5,3,4],f32>
}
// becomes
func.func @main(%x: !torch.vtensor<[2,2],f32>) -> !torch.vtensor<[1,2,2],f32> {
  %rest = torch.constant.int -1
  %2 = torch.constant.int 2
  %3 = torch.constant.int 1
  %5 = torch.prim.ListConstruct %2, %3, %rest : (!torch.int, !torch.int, !torch.int) -> !torch.list<int>
  %0 = torch.aten.view %x, %5 : !torch.vtensor<[2,2],f32>, !torch.list<int> -> !torch.vtensor<[2,1,2],f32>
  %int0 = torch.constant.int 0
  %int1 = torch.constant.int 1
  %1 = torch.aten.transpose.int %0, %int0, %int1 : !torch.vtensor<[2,1,2],f32>, !torch.int, !torch.int -> !torch.vtensor<[1,2,2],f32>
  return %1 : !torch.vtensor<[1,2,2],f32>
}
