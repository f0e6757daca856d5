module @jit_captioner attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<32x16xf32>, %arg1: tensor<16x16xf32>, %arg2: tensor<16x48xf32>, %arg3: tensor<16x32xf32>, %arg4: tensor<32x16xf32>, %arg5: tensor<16x16xf32>, %arg6: tensor<16x48xf32>, %arg7: tensor<16x32xf32>, %arg8: tensor<32x16xf32>, %arg9: tensor<16x16xf32>, %arg10: tensor<16x48xf32>, %arg11: tensor<16x32xf32>, %arg12: tensor<16x10xf32>, %arg13: tensor<3x3x3x16xf32>, %arg14: tensor<2x16x16x3xui8>) -> (tensor<2x10xf32> {jax.result_info = "result[0]"}, tensor<2x16x2x8xi8> {jax.result_info = "result[1][0][0]"}, tensor<2x16x2x1xf32> {jax.result_info = "result[1][0][1]"}, tensor<2x16x2x8xf8E4M3FN> {jax.result_info = "result[1][1][0]"}, tensor<2x16x2x1xf32> {jax.result_info = "result[1][1][1]"}, tensor<2x16x2x8xbf16> {jax.result_info = "result[1][2][0]"}, tensor<2x16x2x1xf32> {jax.result_info = "result[1][2][1]"}) {
    %cst = stablehlo.constant dense<[4.850000e-01, 4.560000e-01, 4.060000e-01]> : tensor<3xf32>
    %cst_0 = stablehlo.constant dense<[2.290000e-01, 2.240000e-01, 2.250000e-01]> : tensor<3xf32>
    %cst_1 = stablehlo.constant dense<[6.900000e-02, 1.640000e-01, 6.600000e-02, -2.610000e-01, 1.810000e-01, 8.900000e-02, -1.070000e-01, 1.160000e-01, 7.300000e-02, 5.900000e-02, 6.000000e-03, 1.090000e-01, -1.470000e-01, -3.300000e-02, -9.600000e-02, 1.200000e-01]> : tensor<16xf32>
    %cst_2 = stablehlo.constant dense<"0x6F12033C68916DBD77BE1FBE60E550BD6F12033BAE4761BDA69B843EF2D24D3E83C00ABF3789C1BE295C0FBD3108ACBDC520303DC520303D8716D93EF85363BEE3A59BBD7368D13E9318043E2731083EAAF1D2BDC3F5A8BE022B073D5839B43C48E17ABEBA490CBE426065BC378941BE0AD7A3BCE3A59B3C4260E53B17D9CEBD46B6F33DA245363E6F12833D9EEF27BE0681153ECDCCCCBD5839343ED1225BBE5A643B3E6F1283BB000080BE250681BD5839343CAE47613D39B448BED34D62BE0AD7233DC976BEBD1283403DE3A51B3EC3F5A8BE60E5503D48E17A3E8FC275BD54E325BE9A99193E60E5503DC74B373EDF4F8DBD508D97BE5839B4BCA245B6BD52B81E3E77BE1F3D79E9A6BE6ABC74BE7D3F353E96430B3E6F1203BE00000080A245B63D1283C03D3333333E60E5503DE3A59BBCF4FD54BD6210583E6666E6BE4260E5BC4260E53B85EB91BE4C37893DB81E05BEC520303ECDCCCCBC4C37093E23DB793E2DB29D3D333333BED1229BBE46B6B33E5839B4BCDF4F0DBE6891ED3CE3A51BBD7B142E3E4260E53BA69B443B986E12BE1283C03DCFF753BE2731083EF6289C3EF6289CBE7F6AFCBE6DE7FB3D5C8F023FCDCC4CBE000080BEFCA9F13D31082CBE17D9CEBD295C8FBD8716D93D54E3A5BD4260653D295C0FBD560E2DBE6F1283BD5C8F42BE6F12833A666666BE894160BEF4FD943E583934BC583934BC60E5D03D3108ACBD7F6A3CBD7B14AE3D4260653D68916DBE0C022B3EFCA9F1BD621058BEEC5138BE77BE9FBD6666A63ED7A370BE6F12033DD122DBBE00000080"> : tensor<3x3x1x16xf32>
    %cst_3 = stablehlo.constant dense<[1.800000e-01, -4.700000e-02, -1.260000e-01, 4.600000e-02, 1.400000e-01, 1.330000e-01, 3.940000e-01, 4.200000e-02, -1.180000e-01, -2.500000e-02, -1.400000e-02, 2.200000e-02, -6.000000e-03, 3.500000e-02, -3.340000e-01, 1.660000e-01]> : tensor<16xf32>
    %cst_4 = stablehlo.constant dense<[-1.150000e-01, -2.350000e-01, 1.280000e-01, 2.630000e-01, 0.0989999994, 3.200000e-02, -1.860000e-01, 5.740000e-01, 1.760000e-01, -2.280000e-01, -1.560000e-01, 1.700000e-02, -3.110000e-01, 3.400000e-02, -9.200000e-02, 2.450000e-01]> : tensor<16xf32>
    %cst_5 = stablehlo.constant dense<[[1.920000e-01, -5.420000e-01, 8.000000e-03, -3.230000e-01], [2.220000e-01, 3.400000e-02, 1.100000e-01, -2.130000e-01], [3.660000e-01, 4.040000e-01, -2.130000e-01, 7.500000e-02], [-1.350000e-01, -5.000000e-03, -2.530000e-01, 3.730000e-01], [-1.940000e-01, -5.900000e-02, 1.000000e-01, -1.300000e-01], [-4.800000e-02, -1.130000e-01, -2.700000e-02, -2.340000e-01], [-0.0879999995, -4.100000e-02, -6.700000e-02, 1.100000e-02], [-5.900000e-02, 1.510000e-01, -6.500000e-02, -2.700000e-02], [-1.330000e-01, -1.050000e-01, -2.530000e-01, 1.040000e-01], [-2.290000e-01, -1.490000e-01, 0.0719999969, 8.100000e-02], [-8.000000e-02, -4.040000e-01, 0.0839999988, 5.200000e-02], [-2.820000e-01, 1.540000e-01, -1.400000e-01, -2.250000e-01], [1.900000e-02, -3.600000e-02, 4.100000e-02, -3.210000e-01], [3.620000e-01, -1.210000e-01, -3.080000e-01, 1.240000e-01], [-7.100000e-02, 6.500000e-02, -6.800000e-02, -1.200000e-02], [4.900000e-02, -1.490000e-01, 1.360000e-01, -9.400000e-02]]> : tensor<16x4xf32>
    %cst_6 = stablehlo.constant dense<[[-1.740000e-01, 1.500000e-02, 8.900000e-02, -4.600000e-02, -1.730000e-01, 1.240000e-01, -3.520000e-01, -2.060000e-01, 8.000000e-03, -2.720000e-01, 6.000000e-03, -1.100000e-02, 1.800000e-01, -1.830000e-01, -1.250000e-01, 6.700000e-02], [-4.920000e-01, 6.200000e-01, -1.400000e-01, -1.460000e-01, 1.720000e-01, -8.000000e-03, -3.560000e-01, 1.250000e-01, 1.710000e-01, -9.000000e-02, -5.600000e-02, 9.700000e-02, -1.820000e-01, 0.0879999995, 4.000000e-02, -1.350000e-01], [-2.780000e-01, -4.500000e-02, -1.750000e-01, 2.000000e-01, 2.900000e-02, 1.560000e-01, 2.700000e-02, 5.300000e-02, -1.570000e-01, 1.340000e-01, 3.570000e-01, -6.200000e-02, -1.190000e-01, -3.200000e-02, -9.600000e-02, -1.400000e-01], [2.800000e-02, -5.800000e-02, 2.880000e-01, 0.000000e+00, 6.500000e-02, 1.900000e-01, -6.000000e-02, 2.870000e-01, -1.270000e-01, -1.620000e-01, -7.300000e-02, -2.300000e-02, -2.800000e-01, -7.000000e-03, -3.330000e-01, 2.780000e-01]]> : tensor<4x16xf32>
    %cst_7 = stablehlo.constant dense<"0x6F1283BC6F1203BE355E3ABE2DB29DBDEC5138BD190456BE7F6A3CBE508D17BDF4FDD4BD1283403ED578693EA69B443B5C8FC23D39B488BE4A0C023EA69BC4BBF0A7C63D0AD7A33ED578E9BEF4FD543DAE4761BEFCA9F13DF0A786BE83C0CABD9EEF273D6DE7FB3D8FC2753CE5D022BEF853E3BD7D3F353E6F1283BA448BACBE560E2D3EE7FBA93D3333333E4C3789BDE7FB293E871659BED578E93D39B4C8BD713D0A3EF2D24D3E2B8716BE0AD723BC6F12033C46B6733E7368113E23DB79BE7F6ABC3D7593183E9A99D93E3108ACBED122DBBD39B4883E83C08ABE8FC275BEAAF1D23D60E5503E4C3709BE1B2FDD3D7F6ABC3CE3A59B3E0000008083C04A3E105839BE508D17BDE3A59BBCD578693E6891ED3D9A9919BE96430B3E2DB21D3E5839B4BCF4FD54BD77BE1FBD6891ADBEE3A51B3D1283403DE92631BE508D173ECDCC8CBEAE47E1BD5C8FC2BDA8C6CB3E0AD7A3BE8B6CE73D1283403EE3A59B3DFCA9713EF2D24DBED578E9BE08AC1C3E6ABC74BEB81E85BDFCA971BE3D0A573EE926313EBC7413BE1058393EA69BC43C4260E5BC5839343C9EEF27BD6DE7FB3DB6F37D3D295C8FBDF2D24D3E23DBF9BDD578693D3108AC3D508D973E17D9CEBD21B0B23E295C0F3D77BE1FBD4C3709BEB29DEF3D0AD7233CD34D62BE8B6C67BEF853E3BD713D0ABE643B5F3ECDCC8C3E0E2D323EBC74933DC520B0BD5839343C7D3F353EAC1CDA3E5A643B3E426065BD6F12033CF0A7C6BD77BE1FBE508D17BD77BE1F3D6DE7BB3E0AD7233C83C08A3E6ABCB43E6F12833C2FDDA43E986E123E3108ACBD8716593D0AD7A33B7F6A3CBD0AD723BD6891ED3C0E2DB23D7D3F35BE6F1203BBE3A59BBEF4FD543D0000003E022B073DD578693DFCA9F13D273108BEA69B44BD60E5D03DCDCC4C3EC1CAA13DE5D0023FBC7493BCCDCC4C3E3789813E1B2FDDBC9EEF27BE21B072BE6F12033DF853633E1B2F5D3D295C0F3DE3A59BBD4260E53DBE9FDABE7F6A3C3DA69BC43BBA498CBE52B8DE3EF2D28DBE1B2F5DBE8FC275BEF853633EA24536BE4C37093EFCA9F13DF4FD543DDD2486BE23DBF9BD1F85AB3E931884BEE7FB29BE6F1203BD54E3253ECDCC4C3D508D173EAC1C5ABE3789413ED578E93DF853A3BE2DB29D3EFA7EEA3E2DB21DBE5839343C17D98E3E508D97BEA8C6CBBEA69B84BE8B6CE7BD6891EDBDD9CEF73D1B2F5D3DDBF97EBE8B6CE73D0000C03E6ABC743E83C04A3E6F12833B5EBA493ECBA145BE9A99193E96438BBC8B6C673EC976BE3D643B5FBEF4FDD43C23DB793E8B6C67BE4260E5BD2DB21DBE871699BEA69B443EDD24863E0AD7233E39B4483D0AD723BCA69B443D068115BEC74B373E1904563EEE7C3F3E8716D9BD6F12833C022B07BDC74BB73EBC74133D1283C0BE0AD7A33D1283C03EBA490C3E5839343E4260E53B5EBAC9BE"> : tensor<16x16xf32>
    %cst_8 = stablehlo.constant dense<[6.380000e-01, 0.750999987, 9.750000e-01, 1.062000e+00, 1.138000e+00, 0.931999981, 1.191000e+00, 9.440000e-01, 0.858999968, 1.170000e+00, 0.817000031, 4.540000e-01, 0.787999987, 1.019000e+00, 3.840000e-01, 9.290000e-01]> : tensor<16xf32>
    %cst_9 = stablehlo.constant dense<[-6.600000e-02, -2.850000e-01, -2.970000e-01, -9.200000e-02, -1.090000e-01, 2.520000e-01, 7.500000e-02, -3.160000e-01, -1.710000e-01, 1.410000e-01, 3.790000e-01, 7.700000e-02, 6.200000e-02, 3.720000e-01, -5.000000e-03, -6.200000e-02]> : tensor<16xf32>
    %cst_10 = stablehlo.constant dense<[7.170000e-01, 8.970000e-01, 1.436000e+00, 0.715999961, 1.002000e+00, 0.717999994, 1.026000e+00, 1.178000e+00, 0.950999975, 1.146000e+00, 1.144000e+00, 1.089000e+00, 1.34299994, 1.156000e+00, 9.390000e-01, 0.863999962]> : tensor<16xf32>
    %cst_11 = stablehlo.constant dense<[-1.690000e-01, 0.0949999988, -6.500000e-02, 5.460000e-01, 3.680000e-01, -4.300000e-02, -6.600000e-02, 3.380000e-01, -3.770000e-01, -9.000000e-02, 1.900000e-01, -1.820000e-01, -0.0949999988, -7.000000e-02, 1.320000e-01, 2.800000e-02]> : tensor<16xf32>
    %cst_12 = stablehlo.constant dense<[8.000000e-02, 1.190000e-01, 6.000000e-03, 2.220000e-01, -1.460000e-01, -2.870000e-01, -3.550000e-01, -3.240000e-01, -1.100000e-01, 2.060000e-01, 3.500000e-02, -1.200000e-01, -2.140000e-01, -1.060000e-01, -8.100000e-02, -1.130000e-01, -2.870000e-01, -0.0949999988, 2.030000e-01, -4.350000e-01, -4.800000e-02, -4.240000e-01, 3.700000e-02, -1.490000e-01, -4.170000e-01, 2.000000e-02, 3.630000e-01, 2.200000e-02, 2.320000e-01, -1.400000e-02, -4.320000e-01, 0.0979999974]> : tensor<32xf32>
    %cst_13 = stablehlo.constant dense<[9.160000e-01, 7.080000e-01, 1.15700006, 1.057000e+00, 0.89499998, 1.174000e+00, 8.260000e-01, 1.129000e+00, 0.812000036, 1.107000e+00, 7.800000e-01, 1.298000e+00, 1.051000e+00, 1.287000e+00, 0.835999965, 9.050000e-01]> : tensor<16xf32>
    %cst_14 = stablehlo.constant dense<[1.680000e-01, -5.490000e-01, -2.130000e-01, 2.070000e-01, 9.300000e-02, 1.960000e-01, -6.200000e-02, 1.130000e-01, -1.460000e-01, -2.740000e-01, -3.390000e-01, -1.100000e-01, -1.100000e-01, -1.260000e-01, -0.709999978, -4.000000e-01]> : tensor<16xf32>
    %cst_15 = stablehlo.constant dense<[8.930000e-01, 1.057000e+00, 8.840000e-01, 0.824999988, 5.380000e-01, 1.404000e+00, 7.800000e-01, 1.337000e+00, 1.312000e+00, 1.055000e+00, 8.850000e-01, 1.026000e+00, 0.768999993, 1.052000e+00, 1.001000e+00, 1.106000e+00]> : tensor<16xf32>
    %cst_16 = stablehlo.constant dense<[1.900000e-01, 3.470000e-01, -7.800000e-02, 2.090000e-01, -1.580000e-01, -1.790000e-01, -1.240000e-01, -1.960000e-01, 1.960000e-01, 1.850000e-01, 2.540000e-01, -5.000000e-03, 5.500000e-02, -1.160000e-01, -2.300000e-01, 8.900000e-02]> : tensor<16xf32>
    %cst_17 = stablehlo.constant dense<[5.400000e-02, -2.210000e-01, 1.170000e-01, -3.480000e-01, -3.600000e-02, -1.260000e-01, -1.060000e-01, -2.170000e-01, 1.900000e-01, 1.130000e-01, 2.370000e-01, 2.600000e-02, -2.600000e-01, -7.600000e-02, -2.380000e-01, 8.900000e-02, 2.400000e-01, 6.300000e-02, -1.230000e-01, -7.700000e-02, 3.800000e-02, -2.920000e-01, 2.700000e-02, 3.700000e-02, -1.120000e-01, -8.700000e-02, 3.100000e-02, -1.680000e-01, -1.680000e-01, 1.520000e-01, 4.100000e-02, 3.320000e-01]> : tensor<32xf32>
    %cst_18 = stablehlo.constant dense<[0.797999978, 6.400000e-01, 1.184000e+00, 1.187000e+00, 0.847999989, 7.010000e-01, 9.860000e-01, 0.643999993, 0.925999999, 0.557999969, 0.945999979, 5.700000e-01, 0.945999979, 1.29699993, 0.939999997, 1.147000e+00]> : tensor<16xf32>
    %cst_19 = stablehlo.constant dense<[-1.350000e-01, -1.860000e-01, -3.070000e-01, 2.000000e-01, -1.900000e-02, 3.160000e-01, -2.440000e-01, -5.300000e-02, 7.000000e-03, 2.740000e-01, 3.550000e-01, -1.390000e-01, -2.360000e-01, -3.570000e-01, 2.580000e-01, -2.700000e-02]> : tensor<16xf32>
    %cst_20 = stablehlo.constant dense<[8.610000e-01, 9.800000e-01, 4.780000e-01, 0.64499998, 1.177000e+00, 1.069000e+00, 1.020000e+00, 0.789000034, 1.107000e+00, 1.345000e+00, 7.450000e-01, 0.991999983, 9.020000e-01, 1.062000e+00, 0.991999983, 0.959999978]> : tensor<16xf32>
    %cst_21 = stablehlo.constant dense<[-1.870000e-01, -1.400000e-02, -1.340000e-01, -4.000000e-02, -2.400000e-02, 1.200000e-01, -1.270000e-01, -7.500000e-02, 2.040000e-01, -5.400000e-02, -6.300000e-02, 1.620000e-01, 4.400000e-02, 7.000000e-03, 3.300000e-02, -2.590000e-01]> : tensor<16xf32>
    %cst_22 = stablehlo.constant dense<[8.200000e-02, 2.550000e-01, 1.060000e-01, -3.210000e-01, 4.700000e-02, -1.910000e-01, -5.500000e-02, 1.700000e-02, -2.470000e-01, 2.580000e-01, -2.200000e-02, 1.500000e-01, 1.190000e-01, 2.610000e-01, 2.300000e-01, -3.030000e-01, 1.000000e-03, -4.340000e-01, -9.700000e-02, 1.360000e-01, 1.760000e-01, 2.510000e-01, -8.200000e-02, 5.700000e-02, 1.300000e-02, 2.470000e-01, 3.110000e-01, -7.800000e-02, 7.500000e-01, -7.000000e-03, -8.000000e-02, 1.140000e-01]> : tensor<32xf32>
    %cst_23 = stablehlo.constant dense<[1.145000e+00, 1.103000e+00, 0.863999962, 1.289000e+00, 1.005000e+00, 1.302000e+00, 1.273000e+00, 7.400000e-01, 7.990000e-01, 7.950000e-01, 1.045000e+00, 1.006000e+00, 1.050000e+00, 8.330000e-01, 1.081000e+00, 1.277000e+00]> : tensor<16xf32>
    %cst_24 = stablehlo.constant dense<[-2.710000e-01, -4.300000e-02, 4.600000e-02, -2.900000e-02, -4.300000e-02, 3.500000e-01, 2.530000e-01, 1.670000e-01, -1.550000e-01, 4.450000e-01, 6.900000e-02, -1.190000e-01, -7.000000e-02, -1.010000e-01, 4.210000e-01, 3.800000e-02]> : tensor<16xf32>
    %0 = stablehlo.convert %arg14 : (tensor<2x16x16x3xui8>) -> tensor<2x16x16x3xf32>
    %cst_25 = stablehlo.constant dense<2.550000e+02> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_25, dims = [] : (tensor<f32>) -> tensor<2x16x16x3xf32>
    %2 = stablehlo.divide %0, %1 : tensor<2x16x16x3xf32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [3] : (tensor<3xf32>) -> tensor<1x1x1x3xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2, 3] : (tensor<1x1x1x3xf32>) -> tensor<2x16x16x3xf32>
    %5 = stablehlo.subtract %2, %4 : tensor<2x16x16x3xf32>
    %6 = stablehlo.broadcast_in_dim %cst_0, dims = [3] : (tensor<3xf32>) -> tensor<1x1x1x3xf32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [0, 1, 2, 3] : (tensor<1x1x1x3xf32>) -> tensor<2x16x16x3xf32>
    %8 = stablehlo.divide %5, %7 : tensor<2x16x16x3xf32>
    %9 = stablehlo.convolution(%8, %arg13) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[0, 1], [0, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x16x16x3xf32>, tensor<3x3x3x16xf32>) -> tensor<2x8x8x16xf32>
    %10 = stablehlo.broadcast_in_dim %cst_1, dims = [3] : (tensor<16xf32>) -> tensor<1x1x1x16xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2, 3] : (tensor<1x1x1x16xf32>) -> tensor<2x8x8x16xf32>
    %12 = stablehlo.add %9, %11 : tensor<2x8x8x16xf32>
    %13 = call @hard_silu(%12) : (tensor<2x8x8x16xf32>) -> tensor<2x8x8x16xf32>
    %14 = stablehlo.convolution(%13, %cst_2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 16 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<2x8x8x16xf32>, tensor<3x3x1x16xf32>) -> tensor<2x8x8x16xf32>
    %15 = stablehlo.broadcast_in_dim %cst_3, dims = [3] : (tensor<16xf32>) -> tensor<1x1x1x16xf32>
    %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2, 3] : (tensor<1x1x1x16xf32>) -> tensor<2x8x8x16xf32>
    %17 = stablehlo.multiply %14, %16 : tensor<2x8x8x16xf32>
    %18 = stablehlo.broadcast_in_dim %cst_4, dims = [3] : (tensor<16xf32>) -> tensor<1x1x1x16xf32>
    %19 = stablehlo.broadcast_in_dim %18, dims = [0, 1, 2, 3] : (tensor<1x1x1x16xf32>) -> tensor<2x8x8x16xf32>
    %20 = stablehlo.add %17, %19 : tensor<2x8x8x16xf32>
    %21 = call @relu6(%20) : (tensor<2x8x8x16xf32>) -> tensor<2x8x8x16xf32>
    %cst_26 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %22 = stablehlo.reduce(%21 init: %cst_26) applies stablehlo.add across dimensions = [1, 2] : (tensor<2x8x8x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %cst_27 = stablehlo.constant dense<6.400000e+01> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<2x16xf32>
    %24 = stablehlo.divide %22, %23 : tensor<2x16xf32>
    %25 = stablehlo.dot_general %24, %cst_5, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16xf32>, tensor<16x4xf32>) -> tensor<2x4xf32>
    %26 = call @relu(%25) : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %27 = stablehlo.dot_general %26, %cst_6, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x4xf32>, tensor<4x16xf32>) -> tensor<2x16xf32>
    %28 = stablehlo.negate %27 : tensor<2x16xf32>
    %29 = stablehlo.exponential %28 : tensor<2x16xf32>
    %cst_28 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %30 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<2x16xf32>
    %31 = stablehlo.add %30, %29 : tensor<2x16xf32>
    %cst_29 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %32 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<2x16xf32>
    %33 = stablehlo.divide %32, %31 : tensor<2x16xf32>
    %34 = stablehlo.broadcast_in_dim %33, dims = [0, 3] : (tensor<2x16xf32>) -> tensor<2x1x1x16xf32>
    %35 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2, 3] : (tensor<2x1x1x16xf32>) -> tensor<2x8x8x16xf32>
    %36 = stablehlo.multiply %21, %35 : tensor<2x8x8x16xf32>
    %37 = stablehlo.add %13, %36 : tensor<2x8x8x16xf32>
    %cst_30 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %38 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<f32>
    %39 = "stablehlo.reduce_window"(%37, %38) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg15: tensor<f32>, %arg16: tensor<f32>):
      %386 = stablehlo.maximum %arg15, %arg16 : tensor<f32>
      stablehlo.return %386 : tensor<f32>
    }) : (tensor<2x8x8x16xf32>, tensor<f32>) -> tensor<2x4x4x16xf32>
    %40 = stablehlo.reshape %39 : (tensor<2x4x4x16xf32>) -> tensor<2x16x16xf32>
    %41 = stablehlo.broadcast_in_dim %cst_7, dims = [1, 2] : (tensor<16x16xf32>) -> tensor<1x16x16xf32>
    %42 = stablehlo.broadcast_in_dim %41, dims = [0, 1, 2] : (tensor<1x16x16xf32>) -> tensor<2x16x16xf32>
    %43 = stablehlo.add %40, %42 : tensor<2x16x16xf32>
    %cst_31 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %44 = stablehlo.reduce(%43 init: %cst_31) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %45 = stablehlo.broadcast_in_dim %44, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_32 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %47 = stablehlo.divide %45, %46 : tensor<2x16x1xf32>
    %48 = stablehlo.broadcast_in_dim %47, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %49 = stablehlo.subtract %43, %48 : tensor<2x16x16xf32>
    %50 = stablehlo.multiply %49, %49 : tensor<2x16x16xf32>
    %cst_33 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %51 = stablehlo.reduce(%50 init: %cst_33) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_34 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %53 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %54 = stablehlo.divide %52, %53 : tensor<2x16x1xf32>
    %55 = stablehlo.broadcast_in_dim %47, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %56 = stablehlo.subtract %43, %55 : tensor<2x16x16xf32>
    %cst_35 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_35, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %58 = stablehlo.add %54, %57 : tensor<2x16x1xf32>
    %59 = stablehlo.rsqrt %58 : tensor<2x16x1xf32>
    %60 = stablehlo.broadcast_in_dim %59, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %61 = stablehlo.multiply %56, %60 : tensor<2x16x16xf32>
    %62 = stablehlo.broadcast_in_dim %cst_8, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %64 = stablehlo.multiply %61, %63 : tensor<2x16x16xf32>
    %65 = stablehlo.broadcast_in_dim %cst_9, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %66 = stablehlo.broadcast_in_dim %65, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %67 = stablehlo.add %64, %66 : tensor<2x16x16xf32>
    %68 = stablehlo.dot_general %67, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x48xf32>) -> tensor<2x16x48xf32>
    %69 = stablehlo.slice %68 [0:2, 0:16, 0:16] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %70 = stablehlo.slice %68 [0:2, 0:16, 16:32] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %71 = stablehlo.slice %68 [0:2, 0:16, 32:48] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %72 = stablehlo.reshape %69 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %73 = stablehlo.reshape %70 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %74 = stablehlo.reshape %71 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %75 = stablehlo.abs %73 : tensor<2x16x2x8xf32>
    %cst_36 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %76 = stablehlo.reduce(%75 init: %cst_36) applies stablehlo.maximum across dimensions = [3] : (tensor<2x16x2x8xf32>, tensor<f32>) -> tensor<2x16x2xf32>
    %77 = stablehlo.broadcast_in_dim %76, dims = [0, 1, 2] : (tensor<2x16x2xf32>) -> tensor<2x16x2x1xf32>
    %cst_37 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %78 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<2x16x2x1xf32>
    %79 = stablehlo.maximum %77, %78 : tensor<2x16x2x1xf32>
    %cst_38 = stablehlo.constant dense<1.270000e+02> : tensor<f32>
    %80 = stablehlo.broadcast_in_dim %cst_38, dims = [] : (tensor<f32>) -> tensor<2x16x2x1xf32>
    %81 = stablehlo.divide %79, %80 : tensor<2x16x2x1xf32>
    %82 = stablehlo.broadcast_in_dim %81, dims = [0, 1, 2, 3] : (tensor<2x16x2x1xf32>) -> tensor<2x16x2x8xf32>
    %83 = stablehlo.divide %73, %82 : tensor<2x16x2x8xf32>
    %cst_39 = stablehlo.constant dense<-1.270000e+02> : tensor<f32>
    %cst_40 = stablehlo.constant dense<1.270000e+02> : tensor<f32>
    %84 = call @clip(%83, %cst_39, %cst_40) : (tensor<2x16x2x8xf32>, tensor<f32>, tensor<f32>) -> tensor<2x16x2x8xf32>
    %85 = call @round(%84) : (tensor<2x16x2x8xf32>) -> tensor<2x16x2x8xf32>
    %86 = stablehlo.convert %85 : (tensor<2x16x2x8xf32>) -> tensor<2x16x2x8xi8>
    %87 = stablehlo.dot_general %72, %73, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x16x2x8xf32>, tensor<2x16x2x8xf32>) -> tensor<2x2x16x16xf32>
    %cst_41 = stablehlo.constant dense<0.353553385> : tensor<f32>
    %88 = stablehlo.broadcast_in_dim %cst_41, dims = [] : (tensor<f32>) -> tensor<2x2x16x16xf32>
    %89 = stablehlo.multiply %87, %88 : tensor<2x2x16x16xf32>
    %cst_42 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %90 = stablehlo.reduce(%89 init: %cst_42) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x16x16xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %cst_43 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %91 = stablehlo.broadcast_in_dim %cst_43, dims = [] : (tensor<f32>) -> tensor<2x2x16xf32>
    %92 = stablehlo.maximum %91, %90 : tensor<2x2x16xf32>
    %93 = stablehlo.broadcast_in_dim %92, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x16xf32>
    %95 = stablehlo.subtract %89, %94 : tensor<2x2x16x16xf32>
    %96 = stablehlo.exponential %95 : tensor<2x2x16x16xf32>
    %cst_44 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %97 = stablehlo.reduce(%96 init: %cst_44) applies stablehlo.add across dimensions = [3] : (tensor<2x2x16x16xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %98 = stablehlo.broadcast_in_dim %97, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %99 = stablehlo.broadcast_in_dim %98, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x16xf32>
    %100 = stablehlo.divide %96, %99 : tensor<2x2x16x16xf32>
    %101 = stablehlo.dot_general %74, %100, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x16x2x8xf32>, tensor<2x2x16x16xf32>) -> tensor<2x2x8x16xf32>
    %102 = stablehlo.transpose %101, dims = [0, 3, 1, 2] : (tensor<2x2x8x16xf32>) -> tensor<2x16x2x8xf32>
    %103 = stablehlo.reshape %102 : (tensor<2x16x2x8xf32>) -> tensor<2x16x16xf32>
    %104 = stablehlo.dot_general %103, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x16xf32>) -> tensor<2x16x16xf32>
    %105 = stablehlo.add %43, %104 : tensor<2x16x16xf32>
    %cst_45 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %106 = stablehlo.reduce(%105 init: %cst_45) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %107 = stablehlo.broadcast_in_dim %106, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_46 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %108 = stablehlo.broadcast_in_dim %cst_46, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %109 = stablehlo.divide %107, %108 : tensor<2x16x1xf32>
    %110 = stablehlo.broadcast_in_dim %109, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %111 = stablehlo.subtract %105, %110 : tensor<2x16x16xf32>
    %112 = stablehlo.multiply %111, %111 : tensor<2x16x16xf32>
    %cst_47 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %113 = stablehlo.reduce(%112 init: %cst_47) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %114 = stablehlo.broadcast_in_dim %113, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_48 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %115 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %116 = stablehlo.divide %114, %115 : tensor<2x16x1xf32>
    %117 = stablehlo.broadcast_in_dim %109, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %118 = stablehlo.subtract %105, %117 : tensor<2x16x16xf32>
    %cst_49 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %119 = stablehlo.broadcast_in_dim %cst_49, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %120 = stablehlo.add %116, %119 : tensor<2x16x1xf32>
    %121 = stablehlo.rsqrt %120 : tensor<2x16x1xf32>
    %122 = stablehlo.broadcast_in_dim %121, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %123 = stablehlo.multiply %118, %122 : tensor<2x16x16xf32>
    %124 = stablehlo.broadcast_in_dim %cst_10, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %125 = stablehlo.broadcast_in_dim %124, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %126 = stablehlo.multiply %123, %125 : tensor<2x16x16xf32>
    %127 = stablehlo.broadcast_in_dim %cst_11, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %128 = stablehlo.broadcast_in_dim %127, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %129 = stablehlo.add %126, %128 : tensor<2x16x16xf32>
    %130 = stablehlo.dot_general %129, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x32xf32>) -> tensor<2x16x32xf32>
    %131 = stablehlo.broadcast_in_dim %cst_12, dims = [2] : (tensor<32xf32>) -> tensor<1x1x32xf32>
    %132 = stablehlo.broadcast_in_dim %131, dims = [0, 1, 2] : (tensor<1x1x32xf32>) -> tensor<2x16x32xf32>
    %133 = stablehlo.add %130, %132 : tensor<2x16x32xf32>
    %134 = stablehlo.multiply %133, %133 : tensor<2x16x32xf32>
    %135 = stablehlo.multiply %134, %133 : tensor<2x16x32xf32>
    %cst_50 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %136 = stablehlo.broadcast_in_dim %cst_50, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %137 = stablehlo.multiply %136, %135 : tensor<2x16x32xf32>
    %138 = stablehlo.add %133, %137 : tensor<2x16x32xf32>
    %cst_51 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %139 = stablehlo.broadcast_in_dim %cst_51, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %140 = stablehlo.multiply %139, %138 : tensor<2x16x32xf32>
    %141 = stablehlo.tanh %140 : tensor<2x16x32xf32>
    %cst_52 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %142 = stablehlo.broadcast_in_dim %cst_52, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %143 = stablehlo.add %142, %141 : tensor<2x16x32xf32>
    %cst_53 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %144 = stablehlo.broadcast_in_dim %cst_53, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %145 = stablehlo.multiply %144, %143 : tensor<2x16x32xf32>
    %146 = stablehlo.multiply %133, %145 : tensor<2x16x32xf32>
    %147 = stablehlo.dot_general %146, %arg0, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x32xf32>, tensor<32x16xf32>) -> tensor<2x16x16xf32>
    %148 = stablehlo.add %105, %147 : tensor<2x16x16xf32>
    %cst_54 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %149 = stablehlo.reduce(%148 init: %cst_54) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %150 = stablehlo.broadcast_in_dim %149, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_55 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %151 = stablehlo.broadcast_in_dim %cst_55, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %152 = stablehlo.divide %150, %151 : tensor<2x16x1xf32>
    %153 = stablehlo.broadcast_in_dim %152, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %154 = stablehlo.subtract %148, %153 : tensor<2x16x16xf32>
    %155 = stablehlo.multiply %154, %154 : tensor<2x16x16xf32>
    %cst_56 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %156 = stablehlo.reduce(%155 init: %cst_56) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %157 = stablehlo.broadcast_in_dim %156, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_57 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %158 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %159 = stablehlo.divide %157, %158 : tensor<2x16x1xf32>
    %160 = stablehlo.broadcast_in_dim %152, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %161 = stablehlo.subtract %148, %160 : tensor<2x16x16xf32>
    %cst_58 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %162 = stablehlo.broadcast_in_dim %cst_58, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %163 = stablehlo.add %159, %162 : tensor<2x16x1xf32>
    %164 = stablehlo.rsqrt %163 : tensor<2x16x1xf32>
    %165 = stablehlo.broadcast_in_dim %164, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %166 = stablehlo.multiply %161, %165 : tensor<2x16x16xf32>
    %167 = stablehlo.broadcast_in_dim %cst_13, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %168 = stablehlo.broadcast_in_dim %167, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %169 = stablehlo.multiply %166, %168 : tensor<2x16x16xf32>
    %170 = stablehlo.broadcast_in_dim %cst_14, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %171 = stablehlo.broadcast_in_dim %170, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %172 = stablehlo.add %169, %171 : tensor<2x16x16xf32>
    %173 = stablehlo.dot_general %172, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x48xf32>) -> tensor<2x16x48xf32>
    %174 = stablehlo.slice %173 [0:2, 0:16, 0:16] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %175 = stablehlo.slice %173 [0:2, 0:16, 16:32] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %176 = stablehlo.slice %173 [0:2, 0:16, 32:48] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %177 = stablehlo.reshape %174 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %178 = stablehlo.reshape %175 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %179 = stablehlo.reshape %176 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %180 = stablehlo.abs %178 : tensor<2x16x2x8xf32>
    %cst_59 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %181 = stablehlo.reduce(%180 init: %cst_59) applies stablehlo.maximum across dimensions = [3] : (tensor<2x16x2x8xf32>, tensor<f32>) -> tensor<2x16x2xf32>
    %182 = stablehlo.broadcast_in_dim %181, dims = [0, 1, 2] : (tensor<2x16x2xf32>) -> tensor<2x16x2x1xf32>
    %cst_60 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %183 = stablehlo.broadcast_in_dim %cst_60, dims = [] : (tensor<f32>) -> tensor<2x16x2x1xf32>
    %184 = stablehlo.maximum %182, %183 : tensor<2x16x2x1xf32>
    %cst_61 = stablehlo.constant dense<4.480000e+02> : tensor<f32>
    %185 = stablehlo.broadcast_in_dim %cst_61, dims = [] : (tensor<f32>) -> tensor<2x16x2x1xf32>
    %186 = stablehlo.divide %184, %185 : tensor<2x16x2x1xf32>
    %187 = stablehlo.broadcast_in_dim %186, dims = [0, 1, 2, 3] : (tensor<2x16x2x1xf32>) -> tensor<2x16x2x8xf32>
    %188 = stablehlo.divide %178, %187 : tensor<2x16x2x8xf32>
    %cst_62 = stablehlo.constant dense<-4.480000e+02> : tensor<f32>
    %cst_63 = stablehlo.constant dense<4.480000e+02> : tensor<f32>
    %189 = call @clip(%188, %cst_62, %cst_63) : (tensor<2x16x2x8xf32>, tensor<f32>, tensor<f32>) -> tensor<2x16x2x8xf32>
    %190 = stablehlo.convert %189 : (tensor<2x16x2x8xf32>) -> tensor<2x16x2x8xf8E4M3FN>
    %191 = stablehlo.dot_general %177, %178, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x16x2x8xf32>, tensor<2x16x2x8xf32>) -> tensor<2x2x16x16xf32>
    %cst_64 = stablehlo.constant dense<0.353553385> : tensor<f32>
    %192 = stablehlo.broadcast_in_dim %cst_64, dims = [] : (tensor<f32>) -> tensor<2x2x16x16xf32>
    %193 = stablehlo.multiply %191, %192 : tensor<2x2x16x16xf32>
    %cst_65 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %194 = stablehlo.reduce(%193 init: %cst_65) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x16x16xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %cst_66 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %195 = stablehlo.broadcast_in_dim %cst_66, dims = [] : (tensor<f32>) -> tensor<2x2x16xf32>
    %196 = stablehlo.maximum %195, %194 : tensor<2x2x16xf32>
    %197 = stablehlo.broadcast_in_dim %196, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %198 = stablehlo.broadcast_in_dim %197, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x16xf32>
    %199 = stablehlo.subtract %193, %198 : tensor<2x2x16x16xf32>
    %200 = stablehlo.exponential %199 : tensor<2x2x16x16xf32>
    %cst_67 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %201 = stablehlo.reduce(%200 init: %cst_67) applies stablehlo.add across dimensions = [3] : (tensor<2x2x16x16xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %202 = stablehlo.broadcast_in_dim %201, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %203 = stablehlo.broadcast_in_dim %202, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x16xf32>
    %204 = stablehlo.divide %200, %203 : tensor<2x2x16x16xf32>
    %205 = stablehlo.dot_general %179, %204, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x16x2x8xf32>, tensor<2x2x16x16xf32>) -> tensor<2x2x8x16xf32>
    %206 = stablehlo.transpose %205, dims = [0, 3, 1, 2] : (tensor<2x2x8x16xf32>) -> tensor<2x16x2x8xf32>
    %207 = stablehlo.reshape %206 : (tensor<2x16x2x8xf32>) -> tensor<2x16x16xf32>
    %208 = stablehlo.dot_general %207, %arg5, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x16xf32>) -> tensor<2x16x16xf32>
    %209 = stablehlo.add %148, %208 : tensor<2x16x16xf32>
    %cst_68 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %210 = stablehlo.reduce(%209 init: %cst_68) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %211 = stablehlo.broadcast_in_dim %210, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_69 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %212 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %213 = stablehlo.divide %211, %212 : tensor<2x16x1xf32>
    %214 = stablehlo.broadcast_in_dim %213, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %215 = stablehlo.subtract %209, %214 : tensor<2x16x16xf32>
    %216 = stablehlo.multiply %215, %215 : tensor<2x16x16xf32>
    %cst_70 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %217 = stablehlo.reduce(%216 init: %cst_70) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %218 = stablehlo.broadcast_in_dim %217, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_71 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %219 = stablehlo.broadcast_in_dim %cst_71, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %220 = stablehlo.divide %218, %219 : tensor<2x16x1xf32>
    %221 = stablehlo.broadcast_in_dim %213, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %222 = stablehlo.subtract %209, %221 : tensor<2x16x16xf32>
    %cst_72 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %223 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %224 = stablehlo.add %220, %223 : tensor<2x16x1xf32>
    %225 = stablehlo.rsqrt %224 : tensor<2x16x1xf32>
    %226 = stablehlo.broadcast_in_dim %225, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %227 = stablehlo.multiply %222, %226 : tensor<2x16x16xf32>
    %228 = stablehlo.broadcast_in_dim %cst_15, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %229 = stablehlo.broadcast_in_dim %228, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %230 = stablehlo.multiply %227, %229 : tensor<2x16x16xf32>
    %231 = stablehlo.broadcast_in_dim %cst_16, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %232 = stablehlo.broadcast_in_dim %231, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %233 = stablehlo.add %230, %232 : tensor<2x16x16xf32>
    %234 = stablehlo.dot_general %233, %arg7, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x32xf32>) -> tensor<2x16x32xf32>
    %235 = stablehlo.broadcast_in_dim %cst_17, dims = [2] : (tensor<32xf32>) -> tensor<1x1x32xf32>
    %236 = stablehlo.broadcast_in_dim %235, dims = [0, 1, 2] : (tensor<1x1x32xf32>) -> tensor<2x16x32xf32>
    %237 = stablehlo.add %234, %236 : tensor<2x16x32xf32>
    %238 = stablehlo.multiply %237, %237 : tensor<2x16x32xf32>
    %239 = stablehlo.multiply %238, %237 : tensor<2x16x32xf32>
    %cst_73 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %240 = stablehlo.broadcast_in_dim %cst_73, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %241 = stablehlo.multiply %240, %239 : tensor<2x16x32xf32>
    %242 = stablehlo.add %237, %241 : tensor<2x16x32xf32>
    %cst_74 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %243 = stablehlo.broadcast_in_dim %cst_74, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %244 = stablehlo.multiply %243, %242 : tensor<2x16x32xf32>
    %245 = stablehlo.tanh %244 : tensor<2x16x32xf32>
    %cst_75 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %246 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %247 = stablehlo.add %246, %245 : tensor<2x16x32xf32>
    %cst_76 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %248 = stablehlo.broadcast_in_dim %cst_76, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %249 = stablehlo.multiply %248, %247 : tensor<2x16x32xf32>
    %250 = stablehlo.multiply %237, %249 : tensor<2x16x32xf32>
    %251 = stablehlo.dot_general %250, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x32xf32>, tensor<32x16xf32>) -> tensor<2x16x16xf32>
    %252 = stablehlo.add %209, %251 : tensor<2x16x16xf32>
    %cst_77 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %253 = stablehlo.reduce(%252 init: %cst_77) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %254 = stablehlo.broadcast_in_dim %253, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_78 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %255 = stablehlo.broadcast_in_dim %cst_78, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %256 = stablehlo.divide %254, %255 : tensor<2x16x1xf32>
    %257 = stablehlo.broadcast_in_dim %256, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %258 = stablehlo.subtract %252, %257 : tensor<2x16x16xf32>
    %259 = stablehlo.multiply %258, %258 : tensor<2x16x16xf32>
    %cst_79 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %260 = stablehlo.reduce(%259 init: %cst_79) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %261 = stablehlo.broadcast_in_dim %260, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_80 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %262 = stablehlo.broadcast_in_dim %cst_80, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %263 = stablehlo.divide %261, %262 : tensor<2x16x1xf32>
    %264 = stablehlo.broadcast_in_dim %256, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %265 = stablehlo.subtract %252, %264 : tensor<2x16x16xf32>
    %cst_81 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %266 = stablehlo.broadcast_in_dim %cst_81, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %267 = stablehlo.add %263, %266 : tensor<2x16x1xf32>
    %268 = stablehlo.rsqrt %267 : tensor<2x16x1xf32>
    %269 = stablehlo.broadcast_in_dim %268, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %270 = stablehlo.multiply %265, %269 : tensor<2x16x16xf32>
    %271 = stablehlo.broadcast_in_dim %cst_18, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %272 = stablehlo.broadcast_in_dim %271, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %273 = stablehlo.multiply %270, %272 : tensor<2x16x16xf32>
    %274 = stablehlo.broadcast_in_dim %cst_19, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %275 = stablehlo.broadcast_in_dim %274, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %276 = stablehlo.add %273, %275 : tensor<2x16x16xf32>
    %277 = stablehlo.dot_general %276, %arg10, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x48xf32>) -> tensor<2x16x48xf32>
    %278 = stablehlo.slice %277 [0:2, 0:16, 0:16] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %279 = stablehlo.slice %277 [0:2, 0:16, 16:32] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %280 = stablehlo.slice %277 [0:2, 0:16, 32:48] : (tensor<2x16x48xf32>) -> tensor<2x16x16xf32>
    %281 = stablehlo.reshape %278 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %282 = stablehlo.reshape %279 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %283 = stablehlo.reshape %280 : (tensor<2x16x16xf32>) -> tensor<2x16x2x8xf32>
    %284 = stablehlo.abs %282 : tensor<2x16x2x8xf32>
    %cst_82 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %285 = stablehlo.reduce(%284 init: %cst_82) applies stablehlo.maximum across dimensions = [3] : (tensor<2x16x2x8xf32>, tensor<f32>) -> tensor<2x16x2xf32>
    %286 = stablehlo.broadcast_in_dim %285, dims = [0, 1, 2] : (tensor<2x16x2xf32>) -> tensor<2x16x2x1xf32>
    %cst_83 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %287 = stablehlo.broadcast_in_dim %cst_83, dims = [] : (tensor<f32>) -> tensor<2x16x2x1xf32>
    %288 = stablehlo.maximum %286, %287 : tensor<2x16x2x1xf32>
    %cst_84 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %289 = stablehlo.broadcast_in_dim %cst_84, dims = [] : (tensor<f32>) -> tensor<2x16x2x1xf32>
    %290 = stablehlo.divide %288, %289 : tensor<2x16x2x1xf32>
    %291 = stablehlo.broadcast_in_dim %290, dims = [0, 1, 2, 3] : (tensor<2x16x2x1xf32>) -> tensor<2x16x2x8xf32>
    %292 = stablehlo.divide %282, %291 : tensor<2x16x2x8xf32>
    %cst_85 = stablehlo.constant dense<-1.024000e+03> : tensor<f32>
    %cst_86 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %293 = call @clip(%292, %cst_85, %cst_86) : (tensor<2x16x2x8xf32>, tensor<f32>, tensor<f32>) -> tensor<2x16x2x8xf32>
    %294 = stablehlo.convert %293 : (tensor<2x16x2x8xf32>) -> tensor<2x16x2x8xbf16>
    %295 = stablehlo.dot_general %281, %282, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x16x2x8xf32>, tensor<2x16x2x8xf32>) -> tensor<2x2x16x16xf32>
    %cst_87 = stablehlo.constant dense<0.353553385> : tensor<f32>
    %296 = stablehlo.broadcast_in_dim %cst_87, dims = [] : (tensor<f32>) -> tensor<2x2x16x16xf32>
    %297 = stablehlo.multiply %295, %296 : tensor<2x2x16x16xf32>
    %cst_88 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %298 = stablehlo.reduce(%297 init: %cst_88) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x16x16xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %cst_89 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %299 = stablehlo.broadcast_in_dim %cst_89, dims = [] : (tensor<f32>) -> tensor<2x2x16xf32>
    %300 = stablehlo.maximum %299, %298 : tensor<2x2x16xf32>
    %301 = stablehlo.broadcast_in_dim %300, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %302 = stablehlo.broadcast_in_dim %301, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x16xf32>
    %303 = stablehlo.subtract %297, %302 : tensor<2x2x16x16xf32>
    %304 = stablehlo.exponential %303 : tensor<2x2x16x16xf32>
    %cst_90 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %305 = stablehlo.reduce(%304 init: %cst_90) applies stablehlo.add across dimensions = [3] : (tensor<2x2x16x16xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %306 = stablehlo.broadcast_in_dim %305, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %307 = stablehlo.broadcast_in_dim %306, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x16xf32>
    %308 = stablehlo.divide %304, %307 : tensor<2x2x16x16xf32>
    %309 = stablehlo.dot_general %283, %308, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x16x2x8xf32>, tensor<2x2x16x16xf32>) -> tensor<2x2x8x16xf32>
    %310 = stablehlo.transpose %309, dims = [0, 3, 1, 2] : (tensor<2x2x8x16xf32>) -> tensor<2x16x2x8xf32>
    %311 = stablehlo.reshape %310 : (tensor<2x16x2x8xf32>) -> tensor<2x16x16xf32>
    %312 = stablehlo.dot_general %311, %arg9, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x16xf32>) -> tensor<2x16x16xf32>
    %313 = stablehlo.add %252, %312 : tensor<2x16x16xf32>
    %cst_91 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %314 = stablehlo.reduce(%313 init: %cst_91) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %315 = stablehlo.broadcast_in_dim %314, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_92 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %316 = stablehlo.broadcast_in_dim %cst_92, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %317 = stablehlo.divide %315, %316 : tensor<2x16x1xf32>
    %318 = stablehlo.broadcast_in_dim %317, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %319 = stablehlo.subtract %313, %318 : tensor<2x16x16xf32>
    %320 = stablehlo.multiply %319, %319 : tensor<2x16x16xf32>
    %cst_93 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %321 = stablehlo.reduce(%320 init: %cst_93) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %322 = stablehlo.broadcast_in_dim %321, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_94 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %323 = stablehlo.broadcast_in_dim %cst_94, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %324 = stablehlo.divide %322, %323 : tensor<2x16x1xf32>
    %325 = stablehlo.broadcast_in_dim %317, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %326 = stablehlo.subtract %313, %325 : tensor<2x16x16xf32>
    %cst_95 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %327 = stablehlo.broadcast_in_dim %cst_95, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %328 = stablehlo.add %324, %327 : tensor<2x16x1xf32>
    %329 = stablehlo.rsqrt %328 : tensor<2x16x1xf32>
    %330 = stablehlo.broadcast_in_dim %329, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %331 = stablehlo.multiply %326, %330 : tensor<2x16x16xf32>
    %332 = stablehlo.broadcast_in_dim %cst_20, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %333 = stablehlo.broadcast_in_dim %332, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %334 = stablehlo.multiply %331, %333 : tensor<2x16x16xf32>
    %335 = stablehlo.broadcast_in_dim %cst_21, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %336 = stablehlo.broadcast_in_dim %335, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %337 = stablehlo.add %334, %336 : tensor<2x16x16xf32>
    %338 = stablehlo.dot_general %337, %arg11, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<16x32xf32>) -> tensor<2x16x32xf32>
    %339 = stablehlo.broadcast_in_dim %cst_22, dims = [2] : (tensor<32xf32>) -> tensor<1x1x32xf32>
    %340 = stablehlo.broadcast_in_dim %339, dims = [0, 1, 2] : (tensor<1x1x32xf32>) -> tensor<2x16x32xf32>
    %341 = stablehlo.add %338, %340 : tensor<2x16x32xf32>
    %342 = stablehlo.multiply %341, %341 : tensor<2x16x32xf32>
    %343 = stablehlo.multiply %342, %341 : tensor<2x16x32xf32>
    %cst_96 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %344 = stablehlo.broadcast_in_dim %cst_96, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %345 = stablehlo.multiply %344, %343 : tensor<2x16x32xf32>
    %346 = stablehlo.add %341, %345 : tensor<2x16x32xf32>
    %cst_97 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %347 = stablehlo.broadcast_in_dim %cst_97, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %348 = stablehlo.multiply %347, %346 : tensor<2x16x32xf32>
    %349 = stablehlo.tanh %348 : tensor<2x16x32xf32>
    %cst_98 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %350 = stablehlo.broadcast_in_dim %cst_98, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %351 = stablehlo.add %350, %349 : tensor<2x16x32xf32>
    %cst_99 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %352 = stablehlo.broadcast_in_dim %cst_99, dims = [] : (tensor<f32>) -> tensor<2x16x32xf32>
    %353 = stablehlo.multiply %352, %351 : tensor<2x16x32xf32>
    %354 = stablehlo.multiply %341, %353 : tensor<2x16x32xf32>
    %355 = stablehlo.dot_general %354, %arg8, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16x32xf32>, tensor<32x16xf32>) -> tensor<2x16x16xf32>
    %356 = stablehlo.add %313, %355 : tensor<2x16x16xf32>
    %cst_100 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %357 = stablehlo.reduce(%356 init: %cst_100) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %358 = stablehlo.broadcast_in_dim %357, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_101 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %359 = stablehlo.broadcast_in_dim %cst_101, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %360 = stablehlo.divide %358, %359 : tensor<2x16x1xf32>
    %361 = stablehlo.broadcast_in_dim %360, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %362 = stablehlo.subtract %356, %361 : tensor<2x16x16xf32>
    %363 = stablehlo.multiply %362, %362 : tensor<2x16x16xf32>
    %cst_102 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %364 = stablehlo.reduce(%363 init: %cst_102) applies stablehlo.add across dimensions = [2] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %365 = stablehlo.broadcast_in_dim %364, dims = [0, 1] : (tensor<2x16xf32>) -> tensor<2x16x1xf32>
    %cst_103 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %366 = stablehlo.broadcast_in_dim %cst_103, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %367 = stablehlo.divide %365, %366 : tensor<2x16x1xf32>
    %368 = stablehlo.broadcast_in_dim %360, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %369 = stablehlo.subtract %356, %368 : tensor<2x16x16xf32>
    %cst_104 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %370 = stablehlo.broadcast_in_dim %cst_104, dims = [] : (tensor<f32>) -> tensor<2x16x1xf32>
    %371 = stablehlo.add %367, %370 : tensor<2x16x1xf32>
    %372 = stablehlo.rsqrt %371 : tensor<2x16x1xf32>
    %373 = stablehlo.broadcast_in_dim %372, dims = [0, 1, 2] : (tensor<2x16x1xf32>) -> tensor<2x16x16xf32>
    %374 = stablehlo.multiply %369, %373 : tensor<2x16x16xf32>
    %375 = stablehlo.broadcast_in_dim %cst_23, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %376 = stablehlo.broadcast_in_dim %375, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %377 = stablehlo.multiply %374, %376 : tensor<2x16x16xf32>
    %378 = stablehlo.broadcast_in_dim %cst_24, dims = [2] : (tensor<16xf32>) -> tensor<1x1x16xf32>
    %379 = stablehlo.broadcast_in_dim %378, dims = [0, 1, 2] : (tensor<1x1x16xf32>) -> tensor<2x16x16xf32>
    %380 = stablehlo.add %377, %379 : tensor<2x16x16xf32>
    %cst_105 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %381 = stablehlo.reduce(%380 init: %cst_105) applies stablehlo.add across dimensions = [1] : (tensor<2x16x16xf32>, tensor<f32>) -> tensor<2x16xf32>
    %cst_106 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %382 = stablehlo.broadcast_in_dim %cst_106, dims = [] : (tensor<f32>) -> tensor<2x16xf32>
    %383 = stablehlo.divide %381, %382 : tensor<2x16xf32>
    %384 = stablehlo.dot_general %383, %arg12, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x16xf32>, tensor<16x10xf32>) -> tensor<2x10xf32>
    %385 = call @log_softmax(%384) : (tensor<2x10xf32>) -> tensor<2x10xf32>
    return %385, %86, %81, %190, %186, %294, %290 : tensor<2x10xf32>, tensor<2x16x2x8xi8>, tensor<2x16x2x1xf32>, tensor<2x16x2x8xf8E4M3FN>, tensor<2x16x2x1xf32>, tensor<2x16x2x8xbf16>, tensor<2x16x2x1xf32>
  }
  func.func private @hard_silu(%arg0: tensor<2x8x8x16xf32>) -> tensor<2x8x8x16xf32> {
    %0 = call @hard_sigmoid(%arg0) : (tensor<2x8x8x16xf32>) -> tensor<2x8x8x16xf32>
    %1 = stablehlo.multiply %arg0, %0 : tensor<2x8x8x16xf32>
    return %1 : tensor<2x8x8x16xf32>
  }
  func.func private @hard_sigmoid(%arg0: tensor<2x8x8x16xf32>) -> tensor<2x8x8x16xf32> {
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x8x8x16xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<2x8x8x16xf32>
    %2 = call @relu6(%1) : (tensor<2x8x8x16xf32>) -> tensor<2x8x8x16xf32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x8x8x16xf32>
    %4 = stablehlo.divide %2, %3 : tensor<2x8x8x16xf32>
    return %4 : tensor<2x8x8x16xf32>
  }
  func.func private @relu6(%arg0: tensor<2x8x8x16xf32>) -> tensor<2x8x8x16xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x8x8x16xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x8x8x16xf32>
    %cst_0 = stablehlo.constant dense<6.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x8x8x16xf32>
    %3 = stablehlo.minimum %1, %2 : tensor<2x8x8x16xf32>
    return %3 : tensor<2x8x8x16xf32>
  }
  func.func private @relu(%arg0: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x4xf32>
    return %1 : tensor<2x4xf32>
  }
  func.func private @clip(%arg0: tensor<2x16x2x8xf32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<2x16x2x8xf32> {
    %0 = stablehlo.convert %arg1 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x16x2x8xf32>
    %2 = stablehlo.maximum %1, %arg0 : tensor<2x16x2x8xf32>
    %3 = stablehlo.convert %arg2 : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<2x16x2x8xf32>
    %5 = stablehlo.minimum %4, %2 : tensor<2x16x2x8xf32>
    return %5 : tensor<2x16x2x8xf32>
  }
  func.func private @round(%arg0: tensor<2x16x2x8xf32>) -> tensor<2x16x2x8xf32> {
    %0 = stablehlo.round_nearest_even %arg0 : tensor<2x16x2x8xf32>
    return %0 : tensor<2x16x2x8xf32>
  }
  func.func private @log_softmax(%arg0: tensor<2x10xf32>) -> tensor<2x10xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x10xf32>, tensor<f32>) -> tensor<2xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<2xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x10xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<2x10xf32>
    %6 = stablehlo.exponential %5 : tensor<2x10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<2x10xf32>, tensor<f32>) -> tensor<2xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %9 = stablehlo.log %8 : tensor<2x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x10xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<2x10xf32>
    return %11 : tensor<2x10xf32>
  }
}
