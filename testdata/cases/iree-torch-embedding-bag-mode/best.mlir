func.func @f(%arg0: !torch.vtensor<[1,1],f32>, %arg1: !torch.vtensor<[1],si64>) -> !torch.vtensor<[1,1],f32> {
  %false = torch.constant.bool false
  %int1 = torch.constant.int 1
  %none = torch.constant.none
  %output, %offset2bag, %bag_size, %max_indices = torch.aten.embedding_bag.padding_idx %arg0, %arg1, %arg1, %false, %int1, %false, %none, %false, %none : !torch.vtensor<[1,1],f32>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>, !torch.bool, !torch.int, !torch.bool, !torch.none, !torch.bool, !torch.none -> !torch.vtensor<[1,1],f32>, !torch.vtensor<[0],si64>, !torch.vtensor<[1],si64>, !torch.vtensor<[1],si64>
  return %output : !torch.vtensor<[1,1],f32>
}
