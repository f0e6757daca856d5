module @jit_prefill attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<32x16xf32>, %arg1: tensor<32x16xf32>, %arg2: tensor<16x16xf32>, %arg3: tensor<16x48xf32>, %arg4: tensor<16x32xf32>, %arg5: tensor<32x16xf32>, %arg6: tensor<16x16xf32>, %arg7: tensor<16x48xf32>, %arg8: tensor<16x32xf32>, %arg9: tensor<32x16xf32>, %arg10: tensor<16x16xf32>, %arg11: tensor<16x48xf32>, %arg12: tensor<16x32xf32>, %arg13: tensor<4xi32>, %arg14: tensor<8x2x8xf32>, %arg15: tensor<8x2x8xf32>, %arg16: tensor<8x2x8xf32>, %arg17: tensor<8x2x8xf32>, %arg18: tensor<8x2x8xf32>, %arg19: tensor<8x2x8xf32>) -> (tensor<4xi32> {jax.result_info = "result[0]"}, tensor<4xf32> {jax.result_info = "result[1]"}, tensor<8x2x8xf32> {jax.result_info = "result[2][0][0]"}, tensor<8x2x8xf32> {jax.result_info = "result[2][0][1]"}, tensor<8x2x8xf32> {jax.result_info = "result[2][1][0]"}, tensor<8x2x8xf32> {jax.result_info = "result[2][1][1]"}, tensor<8x2x8xf32> {jax.result_info = "result[2][2][0]"}, tensor<8x2x8xf32> {jax.result_info = "result[2][2][1]"}) {
    %cst = stablehlo.constant dense<[1.069000e+00, 1.164000e+00, 1.066000e+00, 0.738999963, 1.181000e+00, 1.089000e+00, 8.930000e-01, 1.11599994, 1.073000e+00, 1.059000e+00, 1.006000e+00, 1.109000e+00, 0.852999985, 9.670000e-01, 0.903999984, 1.120000e+00]> : tensor<16xf32>
    %cst_0 = stablehlo.constant dense<[1.000000e+00, 1.000000e-01, 0.00999999977, 1.000000e-03]> : tensor<4xf32>
    %cst_1 = stablehlo.constant dense<[1.000000e+00, 1.000000e-01, 0.00999999977, 1.000000e-03]> : tensor<4xf32>
    %c = stablehlo.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
    %c_2 = stablehlo.constant dense<false> : tensor<4xi1>
    %c_3 = stablehlo.constant dense<false> : tensor<4xi1>
    %cst_4 = stablehlo.constant dense<[1.008000e+00, 0.942000031, 0.843999981, 9.490000e-01, 1.002000e+00, 0.944999992, 1.25900006, 1.201000e+00, 4.580000e-01, 6.220000e-01, 0.964999973, 9.160000e-01, 1.043000e+00, 1.043000e+00, 1.424000e+00, 0.777999997]> : tensor<16xf32>
    %cst_5 = stablehlo.constant dense<"0xE3A59BBD7368D13E9318043E2731083EAAF1D2BDC3F5A8BE022B073D5839B43C48E17ABEBA490CBE426065BC378941BE0AD7A3BCE3A59B3C4260E53B17D9CEBD46B6F33DA245363E6F12833D9EEF27BE0681153ECDCCCCBD5839343ED1225BBE5A643B3E6F1283BB000080BE250681BD5839343CAE47613D39B448BED34D62BE0AD7233DC976BEBD1283403DE3A51B3EC3F5A8BE60E5503D48E17A3E8FC275BD54E325BE9A99193E60E5503DC74B373EDF4F8DBD508D97BE5839B4BCA245B6BD52B81E3E77BE1F3D79E9A6BE6ABC74BE7D3F353E96430B3E6F1203BE00000080A245B63D1283C03D3333333E60E5503DE3A59BBCF4FD54BD6210583E6666E6BE4260E5BC4260E53B85EB91BE4C37893DB81E05BEC520303ECDCCCCBC4C37093E23DB793E2DB29D3D333333BED1229BBE46B6B33E5839B4BCDF4F0DBE6891ED3CE3A51BBD7B142E3E4260E53BA69B443B986E12BE1283C03DCFF753BE2731083EF6289C3EF6289CBE7F6AFCBE6DE7FB3D5C8F023FCDCC4CBE000080BEFCA9F13D31082CBE17D9CEBD295C8FBD8716D93D54E3A5BD4260653D295C0FBD560E2DBE6F1283BD5C8F42BE6F12833A666666BE894160BEF4FD943E583934BC583934BC60E5D03D3108ACBD7F6A3CBD7B14AE3D4260653D68916DBE0C022B3EFCA9F1BD621058BEEC5138BE77BE9FBD6666A63ED7A370BE6F12033DD122DBBE00000080EC51383E128340BD250601BE7F6A3C3D295C0F3E2731083E5EBAC93E31082C3DFCA9F1BDCDCCCCBC426065BC5839B43CA69BC4BB295C0F3D0C02ABBEE7FB293E1F85EBBDD7A370BE6F12033EF0A7863E83C0CA3D6F12033DC9763EBEAAF1123F5839343ED57869BE77BE1FBE96438B3C643B9FBE96430B3D7F6ABCBD48E17A3EA69B443E83C00ABF6F12033C4260A5BEF853633E96430B3DAE47E13DAC1C5ABE5A64BB3E17D9CE3EAC1C5ABE9A99993D713D0ABE0AD7A3BB378981BEDBF9BE3EF0A746BEFCA971BDCDCCCC3DB81E05BEA69B44BD8B6CE7BD1B2FDDBCB29D6FBE5839B4BD9EEF27BD4C3789BD5839343CFCA971BDBE9F1A3EB81E85BD1B2FDDBC273108BE3D0AD7BD378981BEF4FDD43DFA7E6ABE759318BEBC74933D54E3A53D0AD7A3BD17D9CEBE3108AC3DF4FD543D4E6290BE2DB21D3E295C0FBE666666BEE3A59B3CBC7413BD9EEF273D1D5AA4BE1058B93ED9CEF7BD2DB29DBEB6F3FD3D736891BDB81E853D96438BBDA69B44BC39B4483D759318BE96430B3E1283C0BD0E2D32BE8FC2753CA245B63D7F6A3CBDE92631BEB6F3FD3D5839B4BEAAF152BE6F12033C96438BBEA69BC43B583934BCEC51383E5A643BBE000000BE4C37893D6DE7FBBE52B81E3F295C0FBE068115BEC520303E6F1203BCA245B6BE0000003EA01A2F3EEC51B8BD426065BDF0A7C63D355E3ABE5839B43D0AD7233D713D0ABE04568EBEEC5138BD333333BECDCC4C3E6891ED3C77BE1F3E1B2FDD3C8716593D9CC420BE4C37093EB4C8B63EB6F37DBD46B6F3BD6F1203BDA69BC4BD295C0FBE4260E53C68916DBDBC74933E00000000B81E853D5C8F423E8FC275BDAAF1923E4A0C02BE54E325BE068195BD7F6ABCBC295C8FBE4260E5BBFA7EAABE04568E3E6F1283BC6F1203BE355E3ABE2DB29DBDEC5138BD190456BE7F6A3CBE508D17BDF4FDD4BD1283403ED578693EA69B443B5C8FC23D39B488BE4A0C023EA69BC4BBF0A7C63D0AD7A33ED578E9BEF4FD543DAE4761BEFCA9F13DF0A786BE83C0CABD9EEF273D6DE7FB3D8FC2753CE5D022BEF853E3BD7D3F353E6F1283BA448BACBE560E2D3EE7FBA93D3333333E4C3789BDE7FB293E871659BED578E93D39B4C8BD713D0A3EF2D24D3E2B8716BE0AD723BC6F12033C46B6733E7368113E23DB79BE7F6ABC3D7593183E9A99D93E3108ACBED122DBBD39B4883E83C08ABE8FC275BEAAF1D23D60E5503E4C3709BE1B2FDD3D7F6ABC3CE3A59B3E0000008083C04A3E105839BE508D17BDE3A59BBCD578693E6891ED3D9A9919BE96430B3E2DB21D3E5839B4BCF4FD54BD77BE1FBD6891ADBEE3A51B3D1283403DE92631BE508D173ECDCC8CBEAE47E1BD5C8FC2BDA8C6CB3E0AD7A3BE8B6CE73D1283403EE3A59B3DFCA9713EF2D24DBED578E9BE08AC1C3E6ABC74BEB81E85BDFCA971BE3D0A573EE926313EBC7413BE1058393EA69BC43C4260E5BC5839343C9EEF27BD6DE7FB3DB6F37D3D295C8FBDF2D24D3E23DBF9BDD578693D3108AC3D508D973E17D9CEBD21B0B23E295C0F3D77BE1FBD4C3709BEB29DEF3D0AD7233CD34D62BE8B6C67BEF853E3BD713D0ABE643B5F3ECDCC8C3E0E2D323EBC74933DC520B0BD5839343C7D3F353EAC1CDA3E5A643B3E426065BD6F12033CF0A7C6BD77BE1FBE508D17BD77BE1F3D6DE7BB3E0AD7233C83C08A3E6ABCB43E6F12833C2FDDA43E986E123E3108ACBD8716593D0AD7A33B7F6A3CBD0AD723BD6891ED3C0E2DB23D7D3F35BE6F1203BBE3A59BBEF4FD543D0000003E022B073DD578693DFCA9F13D273108BEA69B44BD60E5D03DCDCC4C3EC1CAA13DE5D0023FBC7493BCCDCC4C3E3789813E1B2FDDBC9EEF27BE21B072BE6F12033DF853633E1B2F5D3D295C0F3DE3A59BBD4260E53DBE9FDABE7F6A3C3DA69BC43BBA498CBE52B8DE3EF2D28DBE1B2F5DBE8FC275BEF853633EA24536BE4C37093EFCA9F13DF4FD543DDD2486BE23DBF9BD1F85AB3E931884BEE7FB29BE6F1203BD54E3253ECDCC4C3D508D173EAC1C5ABE3789413ED578E93DF853A3BE2DB29D3EFA7EEA3E2DB21DBE5839343C17D98E3E508D97BEA8C6CBBEA69B84BE8B6CE7BD6891EDBDD9CEF73D1B2F5D3DDBF97EBE8B6CE73D0000C03E6ABC743E83C04A3E6F12833B5EBA493ECBA145BE9A99193E"> : tensor<16x32xf32>
    %cst_6 = stablehlo.constant dense<[0.98299998, 1.226000e+00, 1.093000e+00, 7.820000e-01, 1.026000e+00, 1.244000e+00, 0.773999989, 8.880000e-01, 8.460000e-01, 7.010000e-01, 1.192000e+00, 1.262000e+00, 1.160000e+00, 1.049000e+00, 9.900000e-01, 1.048000e+00]> : tensor<16xf32>
    %cst_7 = stablehlo.constant dense<[1.000000e+00, 1.000000e-01, 0.00999999977, 1.000000e-03]> : tensor<4xf32>
    %cst_8 = stablehlo.constant dense<[1.000000e+00, 1.000000e-01, 0.00999999977, 1.000000e-03]> : tensor<4xf32>
    %c_9 = stablehlo.constant dense<[4, 5, 6, 2147483647]> : tensor<4xi32>
    %c_10 = stablehlo.constant dense<false> : tensor<4xi1>
    %cst_11 = stablehlo.constant dense<[0.853999972, 1.179000e+00, 1.209000e+00, 1.187000e+00, 0.893999993, 1.016000e+00, 9.670000e-01, 1.358000e+00, 1.036000e+00, 6.240000e-01, 1.080000e+00, 1.37599993, 1.137000e+00, 1.176000e+00, 1.007000e+00, 6.060000e-01]> : tensor<16xf32>
    %cst_12 = stablehlo.constant dense<"0x1058B9BEDBF97EBECDCCCCBCB6F37D3DDF4F0D3E96438BBD8195433E426065BD4E6210BE7B142E3E5A643BBEA8C60BBF871659BEE3A59B3C2DB21DBF736891BD022B87BD85EB91BE621098BE7F6ABCBD643BDFBD2506813E9A99993DC1CAA1BEA01A2FBE4E62103E4A0CC23E2DB29D3DB6F37D3DC976BE3E0AD7A3BBB6F37DBD60E590BEAAF1D2BD643BDF3E736891BE6F12033B4E6290BEF4FDD43CA245363E39B448BD0681153EBC74133EA245B63DB29DAF3E77BE1F3E23DB79BD96430BBE560E2DBE5C8FC23DB81E85BDA8C60B3F7F6ABC3EC52030BD022B87BD560EAD3E2506C1BEEC51B8BD5C8F423E355E3ABE5C8FC2BD295C8FBD022B073E4260E53C0AD7A33D46B6F33DA69BC43BF853633E068115BEAAF192BE8FC2B5BE54E3A5BEAE47E1BDAAF1523E295C0F3D8FC2F5BDD1225BBE8716D9BD54E3A5BD8B6CE7BDAAF192BE5C8FC2BD3BDF4F3E52B8DEBEA69B44BD8716D9BE508D173D759318BE0681D5BE0AD7A33C23DBB93E5839B43C68916D3E426065BC1B2FDDBE39B4C83D3108ACBD068195BE9CC4203ED578693D3D0AD7BD0E2D323E0E2D32BE9318043E128340BED122DB3DAE4761BE7593983E60E5503DAAF1923E9EEF27BE5C8FC2BD31082C3E448B0CBFAC1C5ABECFF7533EC976BE3D39B4483EB6F37DBD8B6CE73D068115BEBA498CBE6891ADBEAE47E1BDAE47E1BD250601BE8FC235BFCDCCCCBED122DBBDD578693D6891EDBD333333BE448BECBE17D9CE3EAE4761BE448BAC3E77BE9F3EAE47613D1F85EBBDF4FDD43C448B6CBEF4FD543D6F12833A8716D93D5C8F423EFCA9B13E77BE9FBD1904563EC1CA21BEC74B37BEB6F3FDBD39B448BE39B4483EA4703D3E4A0C823E0AD7A3BBAE47613D6891EDBD1F856BBEA245B63D1B2F5D3DD34D62BEB29DEF3D0E2DB2BEBC7413BD250601BE8716D9BD3F355EBE5C8F423E8B6CE73D21B0723EF4FDD43CB81E85BEE3A59BBD46B673BEA245B63D8FC2753E2506813D6DE7FBBD2DB29DBDE3A51B3D068195BE1B2FDD3C508D173D4260E5BD0E2DB2BDB6F3FD3C31082CBE31082CBEE3A51B3E9EEF273DE7FBA93E17D94EBEEC51B8BE7F6A3C3EEE7C3F3EE3A51BBE871699BE426065BCA245B6BE508D97BDD34DE2BE1B2F5DBDF628DCBE1B2F5DBD6210983E8FC275BD2B87163E713D0ABEC9763EBE1B2F9DBECDCC4C3EE3A59BBCC1CAA13E23DB79BE871659BD4260E53BBA498C3E8FC2B53E04560EBEFCA971BEB4C8B6BE9318843E1B2FDDBC04560EBE0AD7A3BCCBA105BF8FC2B5BE7D3F353EDF4F8D3D0AD7A33C621058BED122DB3DD7A3B03E5C8F82BE6F1203BC39B4C8BDB6F37D3D6F1203BC0AD723BDEE7C3FBE426065BC4C3709BE0AD723BDA69BC4BC8FC2F53D4A0C02BE9A9999BD60E5503E1B2F5DBD250681BD54E3253E5839343D4260E53B022B073DA69B84BE9EEFA73D5C8F823E8716D93D1D5AA4BE1283403D819543BEAE4761BD96438B3C91ED7CBE9318843E5839B4BC9A99193E46B6F33DCBA1853E1F856B3ED1229BBE6F12833A3F35DEBEF0A7C6BD96430B3E5839343E1283803E9EEFA7BDD578693DF4FD543C91ED7C3E643B9F3E77BE9FBD0000403F4260E5BB0AD7A3BDD578E93DE17A143EAAF1D23D96430BBECFF7933E0AD7A33BBE9F9A3EA8C68B3EB81E85BEF2D24DBE85EB51BEEC51383DA69BC43BCDCC4C3D0C022BBE54E3A53DF2D28D3E83C08ABEC52030BD7F6A3C3D6891EDBCC52030BD3333B33E3789813E0C022B3E52B81EBE0AD7E33EDF4F8D3D46B6F3BD295C8FBD17D9CEBD508DD73EE3A51B3D0AD7233C2DB2DDBEE17A143ED1225BBEFA7E6ABE8FC2F53D333333BEC3F5283EF853633EEC51B8BE8FC2F5BCD34DA2BE8FC275BCEC51383ECDCC8CBEC74BB73EB81E85BD8FC275BE4260E5BC52B81E3E17D98EBEA69B44BB04568EBE46B6733E4260E53CA245B6BD3BDF4F3ECBA185BE9EEFA7BD5A64BB3E6891EDBC4C37893E295C0F3DBC7413BE871659BD5839343CC520B0BD560E2DBE0AD723BEAC1C9ABEBC74933C508D973DE17A143E5A64BBBE9CC4203E6F1203BCE17A94BE8FC2753CE5D0223ECDCCCC3D4E62103EA4703D3E3333333E583934BC508DD7BE77BE1FBE4C37893D39B4C8BD2731083E52B81E3E0AD7A33BC976BE3EA8C64BBE355E3A3E83C0CABD0AD723BED578E93D4A0C02BE31082C3E21B072BEA69B443BE92631BE60E550BD77BE9FBD1F856BBE4A0C023E378981BECDCC4CBE3333333E8195433EB81E053E6F12833D8B6CE73E48E17ABEE3A51BBE17D94EBE5839343E1B2F5D3D8941603E8195433EA69B44BD0C022BBE17D94EBE9CC4E03E5C8F423E6891ED3D736891BDC52030BDBC7493BD96438BBDD9CEF7BE8FC275BCC1CAA1BDAE47613D77BE1F3D31082C3EA69BC4BB77BE1F3E0AD703BF1D5A64BEA01AAF3E91ED7CBEFCA971BD04560E3EC74B37BE7368113EBC7493BECBA1C5BE5EBA89BE0C02ABBEA69BC4BB022B87BD2506813D3D0A57BE3789013F5839B4BCA69B44BC5839B43DF4FD54BD931804BE4260653C1058393EB81E053EC9763E3E6891EDBDC1CA21BEA8C6CB3ECDCC4CBDC976BE3DE17A143E4E62903EA8C68BBE39B4C8BDA245B6BD250681BDEC51F8BE5839B4BC6ABC14BFD578693D3D0AD73DB29DEF3DFED478BE3789413E333333BE91ED7CBE83C04ABEA01A2FBE022B073D79E9263E6210D8BEAE47E1BDC74B373E77BE1F3DCDCCCC3DAC1C9ABE5C8F423E9CC4A0BEE3A51B3D96438B3E1283C03E60E5D03D5839343ED9CEF7BDA69BC4BDB29D6F3E00000000CDCCCCBC4E6290BE8FC2F53C9318043EE5D022BE17D9CEBDC1CAA13EBC74133D68916DBDB07268BEB6F3FDBDCDCC4CBDBA498C3E23DBF9BDD9CEB73EC9763EBE"> : tensor<16x32xf32>
    %cst_13 = stablehlo.constant dense<[0.927999973, 1.169000e+00, 9.520000e-01, 0.833999991, 0.973999977, 1.090000e+00, 6.570000e-01, 0.949999988, 0.977999985, 9.190000e-01, 1.147000e+00, 0.885999977, 0.926999986, 1.008000e+00, 1.146000e+00, 0.95599997]> : tensor<16xf32>
    %cst_14 = stablehlo.constant dense<[1.000000e+00, 1.000000e-01, 0.00999999977, 1.000000e-03]> : tensor<4xf32>
    %cst_15 = stablehlo.constant dense<[1.000000e+00, 1.000000e-01, 0.00999999977, 1.000000e-03]> : tensor<4xf32>
    %c_16 = stablehlo.constant dense<[2, 3, 4, 5]> : tensor<4xi32>
    %c_17 = stablehlo.constant dense<false> : tensor<4xi1>
    %c_18 = stablehlo.constant dense<false> : tensor<4xi1>
    %cst_19 = stablehlo.constant dense<[1.303000e+00, 8.180000e-01, 1.257000e+00, 8.280000e-01, 9.670000e-01, 1.073000e+00, 1.411000e+00, 1.179000e+00, 9.190000e-01, 1.260000e+00, 9.570000e-01, 8.420000e-01, 1.090000e+00, 1.019000e+00, 1.191000e+00, 0.889999985]> : tensor<16xf32>
    %cst_20 = stablehlo.constant dense<[[7.600000e-02, 1.270000e-01], [5.600000e-02, -6.000000e-03], [-1.400000e-01, 1.810000e-01], [2.700000e-02, 0.0989999994], [-7.000000e-02, 3.000000e-03], [-2.070000e-01, 1.700000e-02], [1.530000e-01, 1.900000e-02], [1.720000e-01, 6.300000e-02], [2.730000e-01, -3.800000e-02], [-3.280000e-01, 8.600000e-02], [-3.300000e-02, -1.950000e-01], [1.300000e-01, 5.300000e-02], [8.900000e-02, -6.600000e-02], [3.900000e-02, 5.100000e-02], [3.550000e-01, -1.370000e-01], [-2.000000e-03, 7.300000e-02]]> : tensor<16x2xf32>
    %cst_21 = stablehlo.constant dense<[6.550000e-01, 6.790000e-01, 1.433000e+00, 6.470000e-01, 1.115000e+00, 0.829999983, 8.470000e-01, 6.030000e-01, 0.819999992, 1.15700006, 7.220000e-01, 1.119000e+00, 1.063000e+00, 1.404000e+00, 9.050000e-01, 1.253000e+00]> : tensor<16xf32>
    %c_22 = stablehlo.constant dense<0> : tensor<i32>
    %c_23 = stablehlo.constant dense<31> : tensor<i32>
    %0 = call @clip(%arg13, %c_22, %c_23) : (tensor<4xi32>, tensor<i32>, tensor<i32>) -> tensor<4xi32>
    %c_24 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c_24, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %2 = stablehlo.compare LT, %0, %1, SIGNED : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
    %c_25 = stablehlo.constant dense<32> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_25, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %4 = stablehlo.add %0, %3 : tensor<4xi32>
    %5 = stablehlo.select %2, %4, %0 : tensor<4xi1>, tensor<4xi32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %7 = "stablehlo.gather"(%arg0, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 16>}> : (tensor<32x16xf32>, tensor<4x1xi32>) -> tensor<4x16xf32>
    %cst_26 = stablehlo.constant dense<4.000000e+00> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<4x16xf32>
    %9 = stablehlo.multiply %7, %8 : tensor<4x16xf32>
    %10 = stablehlo.multiply %9, %9 : tensor<4x16xf32>
    %cst_27 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%10 init: %cst_27) applies stablehlo.add across dimensions = [1] : (tensor<4x16xf32>, tensor<f32>) -> tensor<4xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %cst_28 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %14 = stablehlo.divide %12, %13 : tensor<4x1xf32>
    %cst_29 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %16 = stablehlo.add %14, %15 : tensor<4x1xf32>
    %17 = stablehlo.rsqrt %16 : tensor<4x1xf32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x16xf32>
    %19 = stablehlo.multiply %9, %18 : tensor<4x16xf32>
    %20 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %21 = stablehlo.broadcast_in_dim %20, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
    %22 = stablehlo.multiply %19, %21 : tensor<4x16xf32>
    %23 = stablehlo.dot_general %22, %arg3, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x48xf32>) -> tensor<4x48xf32>
    %24 = stablehlo.slice %23 [0:4, 0:16] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %25 = stablehlo.slice %23 [0:4, 16:32] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %26 = stablehlo.slice %23 [0:4, 32:48] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %27 = stablehlo.reshape %24 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %28 = stablehlo.reshape %25 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %29 = stablehlo.reshape %26 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %30 = stablehlo.iota dim = 0 : tensor<4xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0] : (tensor<4xf32>) -> tensor<4x1x1xf32>
    %32 = stablehlo.broadcast_in_dim %cst_0, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %33 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2] : (tensor<4x1x1xf32>) -> tensor<4x1x4xf32>
    %34 = stablehlo.broadcast_in_dim %32, dims = [0, 1, 2] : (tensor<1x1x4xf32>) -> tensor<4x1x4xf32>
    %35 = stablehlo.multiply %33, %34 : tensor<4x1x4xf32>
    %36 = stablehlo.slice %27 [0:4, 0:2, 0:4] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %37 = stablehlo.slice %27 [0:4, 0:2, 4:8] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %38 = stablehlo.cosine %35 : tensor<4x1x4xf32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %40 = stablehlo.multiply %36, %39 : tensor<4x2x4xf32>
    %41 = stablehlo.sine %35 : tensor<4x1x4xf32>
    %42 = stablehlo.broadcast_in_dim %41, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %43 = stablehlo.multiply %37, %42 : tensor<4x2x4xf32>
    %44 = stablehlo.subtract %40, %43 : tensor<4x2x4xf32>
    %45 = stablehlo.cosine %35 : tensor<4x1x4xf32>
    %46 = stablehlo.broadcast_in_dim %45, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %47 = stablehlo.multiply %37, %46 : tensor<4x2x4xf32>
    %48 = stablehlo.sine %35 : tensor<4x1x4xf32>
    %49 = stablehlo.broadcast_in_dim %48, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %50 = stablehlo.multiply %36, %49 : tensor<4x2x4xf32>
    %51 = stablehlo.add %47, %50 : tensor<4x2x4xf32>
    %52 = stablehlo.concatenate %44, %51, dim = 2 : (tensor<4x2x4xf32>, tensor<4x2x4xf32>) -> tensor<4x2x8xf32>
    %53 = stablehlo.iota dim = 0 : tensor<4xf32>
    %54 = stablehlo.broadcast_in_dim %53, dims = [0] : (tensor<4xf32>) -> tensor<4x1x1xf32>
    %55 = stablehlo.broadcast_in_dim %cst_1, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %56 = stablehlo.broadcast_in_dim %54, dims = [0, 1, 2] : (tensor<4x1x1xf32>) -> tensor<4x1x4xf32>
    %57 = stablehlo.broadcast_in_dim %55, dims = [0, 1, 2] : (tensor<1x1x4xf32>) -> tensor<4x1x4xf32>
    %58 = stablehlo.multiply %56, %57 : tensor<4x1x4xf32>
    %59 = stablehlo.slice %28 [0:4, 0:2, 0:4] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %60 = stablehlo.slice %28 [0:4, 0:2, 4:8] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %61 = stablehlo.cosine %58 : tensor<4x1x4xf32>
    %62 = stablehlo.broadcast_in_dim %61, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %63 = stablehlo.multiply %59, %62 : tensor<4x2x4xf32>
    %64 = stablehlo.sine %58 : tensor<4x1x4xf32>
    %65 = stablehlo.broadcast_in_dim %64, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %66 = stablehlo.multiply %60, %65 : tensor<4x2x4xf32>
    %67 = stablehlo.subtract %63, %66 : tensor<4x2x4xf32>
    %68 = stablehlo.cosine %58 : tensor<4x1x4xf32>
    %69 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %70 = stablehlo.multiply %60, %69 : tensor<4x2x4xf32>
    %71 = stablehlo.sine %58 : tensor<4x1x4xf32>
    %72 = stablehlo.broadcast_in_dim %71, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %73 = stablehlo.multiply %59, %72 : tensor<4x2x4xf32>
    %74 = stablehlo.add %70, %73 : tensor<4x2x4xf32>
    %75 = stablehlo.concatenate %67, %74, dim = 2 : (tensor<4x2x4xf32>, tensor<4x2x4xf32>) -> tensor<4x2x8xf32>
    %c_30 = stablehlo.constant dense<8> : tensor<i32>
    %76 = stablehlo.broadcast_in_dim %c_30, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %77 = stablehlo.add %c, %76 : tensor<4xi32>
    %78 = stablehlo.select %c_2, %77, %c : tensor<4xi1>, tensor<4xi32>
    %79 = stablehlo.broadcast_in_dim %78, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %80 = "stablehlo.scatter"(%arg14, %79, %75) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1, 2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg20: tensor<f32>, %arg21: tensor<f32>):
      stablehlo.return %arg21 : tensor<f32>
    }) : (tensor<8x2x8xf32>, tensor<4x1xi32>, tensor<4x2x8xf32>) -> tensor<8x2x8xf32>
    %c_31 = stablehlo.constant dense<8> : tensor<i32>
    %81 = stablehlo.broadcast_in_dim %c_31, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %82 = stablehlo.add %c, %81 : tensor<4xi32>
    %83 = stablehlo.select %c_3, %82, %c : tensor<4xi1>, tensor<4xi32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %85 = "stablehlo.scatter"(%arg15, %84, %29) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1, 2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg20: tensor<f32>, %arg21: tensor<f32>):
      stablehlo.return %arg21 : tensor<f32>
    }) : (tensor<8x2x8xf32>, tensor<4x1xi32>, tensor<4x2x8xf32>) -> tensor<8x2x8xf32>
    %86 = stablehlo.dot_general %52, %80, batching_dims = [1] x [1], contracting_dims = [2] x [2], precision = [DEFAULT, DEFAULT] : (tensor<4x2x8xf32>, tensor<8x2x8xf32>) -> tensor<2x4x8xf32>
    %cst_32 = stablehlo.constant dense<8.500000e+01> : tensor<f32>
    %87 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<2x4x8xf32>
    %88 = stablehlo.divide %86, %87 : tensor<2x4x8xf32>
    %89 = stablehlo.tanh %88 : tensor<2x4x8xf32>
    %cst_33 = stablehlo.constant dense<3.000000e+01> : tensor<f32>
    %90 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<2x4x8xf32>
    %91 = stablehlo.multiply %90, %89 : tensor<2x4x8xf32>
    %92 = stablehlo.iota dim = 0 : tensor<8xi32>
    %93 = stablehlo.iota dim = 0 : tensor<4xi32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %c_34 = stablehlo.constant dense<0> : tensor<i32>
    %95 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<i32>) -> tensor<4x1xi32>
    %96 = stablehlo.add %94, %95 : tensor<4x1xi32>
    %97 = stablehlo.broadcast_in_dim %92, dims = [1] : (tensor<8xi32>) -> tensor<1x8xi32>
    %98 = stablehlo.broadcast_in_dim %97, dims = [0, 1] : (tensor<1x8xi32>) -> tensor<4x8xi32>
    %99 = stablehlo.broadcast_in_dim %96, dims = [0, 1] : (tensor<4x1xi32>) -> tensor<4x8xi32>
    %100 = stablehlo.compare LE, %98, %99, SIGNED : (tensor<4x8xi32>, tensor<4x8xi32>) -> tensor<4x8xi1>
    %cst_35 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %101 = call @_where(%100, %91, %cst_35) : (tensor<4x8xi1>, tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4x8xf32>
    %cst_36 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %102 = stablehlo.reduce(%101 init: %cst_36) applies stablehlo.maximum across dimensions = [2] : (tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4xf32>
    %cst_37 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %103 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
    %104 = stablehlo.maximum %103, %102 : tensor<2x4xf32>
    %105 = stablehlo.broadcast_in_dim %104, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %106 = stablehlo.broadcast_in_dim %105, dims = [0, 1, 2] : (tensor<2x4x1xf32>) -> tensor<2x4x8xf32>
    %107 = stablehlo.subtract %101, %106 : tensor<2x4x8xf32>
    %108 = stablehlo.exponential %107 : tensor<2x4x8xf32>
    %cst_38 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %109 = stablehlo.reduce(%108 init: %cst_38) applies stablehlo.add across dimensions = [2] : (tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4xf32>
    %110 = stablehlo.broadcast_in_dim %109, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %111 = stablehlo.broadcast_in_dim %110, dims = [0, 1, 2] : (tensor<2x4x1xf32>) -> tensor<2x4x8xf32>
    %112 = stablehlo.divide %108, %111 : tensor<2x4x8xf32>
    %113 = stablehlo.dot_general %85, %112, batching_dims = [1] x [0], contracting_dims = [0] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x2x8xf32>, tensor<2x4x8xf32>) -> tensor<2x8x4xf32>
    %114 = stablehlo.transpose %113, dims = [2, 0, 1] : (tensor<2x8x4xf32>) -> tensor<4x2x8xf32>
    %115 = stablehlo.reshape %114 : (tensor<4x2x8xf32>) -> tensor<4x16xf32>
    %116 = stablehlo.dot_general %115, %arg2, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x16xf32>) -> tensor<4x16xf32>
    %117 = stablehlo.add %9, %116 : tensor<4x16xf32>
    %118 = stablehlo.multiply %117, %117 : tensor<4x16xf32>
    %cst_39 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %119 = stablehlo.reduce(%118 init: %cst_39) applies stablehlo.add across dimensions = [1] : (tensor<4x16xf32>, tensor<f32>) -> tensor<4xf32>
    %120 = stablehlo.broadcast_in_dim %119, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %cst_40 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %121 = stablehlo.broadcast_in_dim %cst_40, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %122 = stablehlo.divide %120, %121 : tensor<4x1xf32>
    %cst_41 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %123 = stablehlo.broadcast_in_dim %cst_41, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %124 = stablehlo.add %122, %123 : tensor<4x1xf32>
    %125 = stablehlo.rsqrt %124 : tensor<4x1xf32>
    %126 = stablehlo.broadcast_in_dim %125, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x16xf32>
    %127 = stablehlo.multiply %117, %126 : tensor<4x16xf32>
    %128 = stablehlo.broadcast_in_dim %cst_4, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %129 = stablehlo.broadcast_in_dim %128, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
    %130 = stablehlo.multiply %127, %129 : tensor<4x16xf32>
    %131 = stablehlo.dot_general %130, %arg4, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x32xf32>) -> tensor<4x32xf32>
    %132 = call @silu(%131) : (tensor<4x32xf32>) -> tensor<4x32xf32>
    %133 = stablehlo.dot_general %130, %cst_5, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x32xf32>) -> tensor<4x32xf32>
    %134 = stablehlo.multiply %132, %133 : tensor<4x32xf32>
    %135 = stablehlo.dot_general %134, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x32xf32>, tensor<32x16xf32>) -> tensor<4x16xf32>
    %136 = stablehlo.add %117, %135 : tensor<4x16xf32>
    %137 = stablehlo.multiply %136, %136 : tensor<4x16xf32>
    %cst_42 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %138 = stablehlo.reduce(%137 init: %cst_42) applies stablehlo.add across dimensions = [1] : (tensor<4x16xf32>, tensor<f32>) -> tensor<4xf32>
    %139 = stablehlo.broadcast_in_dim %138, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %cst_43 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %140 = stablehlo.broadcast_in_dim %cst_43, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %141 = stablehlo.divide %139, %140 : tensor<4x1xf32>
    %cst_44 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %142 = stablehlo.broadcast_in_dim %cst_44, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %143 = stablehlo.add %141, %142 : tensor<4x1xf32>
    %144 = stablehlo.rsqrt %143 : tensor<4x1xf32>
    %145 = stablehlo.broadcast_in_dim %144, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x16xf32>
    %146 = stablehlo.multiply %136, %145 : tensor<4x16xf32>
    %147 = stablehlo.broadcast_in_dim %cst_6, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %148 = stablehlo.broadcast_in_dim %147, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
    %149 = stablehlo.multiply %146, %148 : tensor<4x16xf32>
    %150 = stablehlo.dot_general %149, %arg7, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x48xf32>) -> tensor<4x48xf32>
    %151 = stablehlo.slice %150 [0:4, 0:16] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %152 = stablehlo.slice %150 [0:4, 16:32] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %153 = stablehlo.slice %150 [0:4, 32:48] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %154 = stablehlo.reshape %151 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %155 = stablehlo.reshape %152 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %156 = stablehlo.reshape %153 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %157 = stablehlo.iota dim = 0 : tensor<4xf32>
    %158 = stablehlo.broadcast_in_dim %157, dims = [0] : (tensor<4xf32>) -> tensor<4x1x1xf32>
    %159 = stablehlo.broadcast_in_dim %cst_7, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %160 = stablehlo.broadcast_in_dim %158, dims = [0, 1, 2] : (tensor<4x1x1xf32>) -> tensor<4x1x4xf32>
    %161 = stablehlo.broadcast_in_dim %159, dims = [0, 1, 2] : (tensor<1x1x4xf32>) -> tensor<4x1x4xf32>
    %162 = stablehlo.multiply %160, %161 : tensor<4x1x4xf32>
    %163 = stablehlo.slice %154 [0:4, 0:2, 0:4] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %164 = stablehlo.slice %154 [0:4, 0:2, 4:8] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %165 = stablehlo.cosine %162 : tensor<4x1x4xf32>
    %166 = stablehlo.broadcast_in_dim %165, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %167 = stablehlo.multiply %163, %166 : tensor<4x2x4xf32>
    %168 = stablehlo.sine %162 : tensor<4x1x4xf32>
    %169 = stablehlo.broadcast_in_dim %168, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %170 = stablehlo.multiply %164, %169 : tensor<4x2x4xf32>
    %171 = stablehlo.subtract %167, %170 : tensor<4x2x4xf32>
    %172 = stablehlo.cosine %162 : tensor<4x1x4xf32>
    %173 = stablehlo.broadcast_in_dim %172, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %174 = stablehlo.multiply %164, %173 : tensor<4x2x4xf32>
    %175 = stablehlo.sine %162 : tensor<4x1x4xf32>
    %176 = stablehlo.broadcast_in_dim %175, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %177 = stablehlo.multiply %163, %176 : tensor<4x2x4xf32>
    %178 = stablehlo.add %174, %177 : tensor<4x2x4xf32>
    %179 = stablehlo.concatenate %171, %178, dim = 2 : (tensor<4x2x4xf32>, tensor<4x2x4xf32>) -> tensor<4x2x8xf32>
    %180 = stablehlo.iota dim = 0 : tensor<4xf32>
    %181 = stablehlo.broadcast_in_dim %180, dims = [0] : (tensor<4xf32>) -> tensor<4x1x1xf32>
    %182 = stablehlo.broadcast_in_dim %cst_8, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %183 = stablehlo.broadcast_in_dim %181, dims = [0, 1, 2] : (tensor<4x1x1xf32>) -> tensor<4x1x4xf32>
    %184 = stablehlo.broadcast_in_dim %182, dims = [0, 1, 2] : (tensor<1x1x4xf32>) -> tensor<4x1x4xf32>
    %185 = stablehlo.multiply %183, %184 : tensor<4x1x4xf32>
    %186 = stablehlo.slice %155 [0:4, 0:2, 0:4] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %187 = stablehlo.slice %155 [0:4, 0:2, 4:8] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %188 = stablehlo.cosine %185 : tensor<4x1x4xf32>
    %189 = stablehlo.broadcast_in_dim %188, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %190 = stablehlo.multiply %186, %189 : tensor<4x2x4xf32>
    %191 = stablehlo.sine %185 : tensor<4x1x4xf32>
    %192 = stablehlo.broadcast_in_dim %191, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %193 = stablehlo.multiply %187, %192 : tensor<4x2x4xf32>
    %194 = stablehlo.subtract %190, %193 : tensor<4x2x4xf32>
    %195 = stablehlo.cosine %185 : tensor<4x1x4xf32>
    %196 = stablehlo.broadcast_in_dim %195, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %197 = stablehlo.multiply %187, %196 : tensor<4x2x4xf32>
    %198 = stablehlo.sine %185 : tensor<4x1x4xf32>
    %199 = stablehlo.broadcast_in_dim %198, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %200 = stablehlo.multiply %186, %199 : tensor<4x2x4xf32>
    %201 = stablehlo.add %197, %200 : tensor<4x2x4xf32>
    %202 = stablehlo.concatenate %194, %201, dim = 2 : (tensor<4x2x4xf32>, tensor<4x2x4xf32>) -> tensor<4x2x8xf32>
    %c_45 = stablehlo.constant dense<8> : tensor<i32>
    %203 = stablehlo.broadcast_in_dim %c_45, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %204 = stablehlo.add %c_9, %203 : tensor<4xi32>
    %205 = stablehlo.select %c_10, %204, %c_9 : tensor<4xi1>, tensor<4xi32>
    %206 = stablehlo.broadcast_in_dim %205, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %207 = "stablehlo.scatter"(%arg16, %206, %202) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1, 2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg20: tensor<f32>, %arg21: tensor<f32>):
      stablehlo.return %arg21 : tensor<f32>
    }) : (tensor<8x2x8xf32>, tensor<4x1xi32>, tensor<4x2x8xf32>) -> tensor<8x2x8xf32>
    %c_46 = stablehlo.constant dense<4> : tensor<i32>
    %c_47 = stablehlo.constant dense<0> : tensor<i32>
    %c_48 = stablehlo.constant dense<0> : tensor<i32>
    %208 = stablehlo.dynamic_update_slice %arg17, %156, %c_46, %c_47, %c_48 : (tensor<8x2x8xf32>, tensor<4x2x8xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<8x2x8xf32>
    %209 = stablehlo.dot_general %179, %207, batching_dims = [1] x [1], contracting_dims = [2] x [2], precision = [DEFAULT, DEFAULT] : (tensor<4x2x8xf32>, tensor<8x2x8xf32>) -> tensor<2x4x8xf32>
    %cst_49 = stablehlo.constant dense<8.500000e+01> : tensor<f32>
    %210 = stablehlo.broadcast_in_dim %cst_49, dims = [] : (tensor<f32>) -> tensor<2x4x8xf32>
    %211 = stablehlo.divide %209, %210 : tensor<2x4x8xf32>
    %212 = stablehlo.tanh %211 : tensor<2x4x8xf32>
    %cst_50 = stablehlo.constant dense<3.000000e+01> : tensor<f32>
    %213 = stablehlo.broadcast_in_dim %cst_50, dims = [] : (tensor<f32>) -> tensor<2x4x8xf32>
    %214 = stablehlo.multiply %213, %212 : tensor<2x4x8xf32>
    %215 = stablehlo.iota dim = 0 : tensor<8xi32>
    %216 = stablehlo.iota dim = 0 : tensor<4xi32>
    %217 = stablehlo.broadcast_in_dim %216, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %c_51 = stablehlo.constant dense<4> : tensor<i32>
    %218 = stablehlo.broadcast_in_dim %c_51, dims = [] : (tensor<i32>) -> tensor<4x1xi32>
    %219 = stablehlo.add %217, %218 : tensor<4x1xi32>
    %220 = stablehlo.broadcast_in_dim %215, dims = [1] : (tensor<8xi32>) -> tensor<1x8xi32>
    %221 = stablehlo.broadcast_in_dim %220, dims = [0, 1] : (tensor<1x8xi32>) -> tensor<4x8xi32>
    %222 = stablehlo.broadcast_in_dim %219, dims = [0, 1] : (tensor<4x1xi32>) -> tensor<4x8xi32>
    %223 = stablehlo.compare LE, %221, %222, SIGNED : (tensor<4x8xi32>, tensor<4x8xi32>) -> tensor<4x8xi1>
    %cst_52 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %224 = call @_where(%223, %214, %cst_52) : (tensor<4x8xi1>, tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4x8xf32>
    %cst_53 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %225 = stablehlo.reduce(%224 init: %cst_53) applies stablehlo.maximum across dimensions = [2] : (tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4xf32>
    %cst_54 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %226 = stablehlo.broadcast_in_dim %cst_54, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
    %227 = stablehlo.maximum %226, %225 : tensor<2x4xf32>
    %228 = stablehlo.broadcast_in_dim %227, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %229 = stablehlo.broadcast_in_dim %228, dims = [0, 1, 2] : (tensor<2x4x1xf32>) -> tensor<2x4x8xf32>
    %230 = stablehlo.subtract %224, %229 : tensor<2x4x8xf32>
    %231 = stablehlo.exponential %230 : tensor<2x4x8xf32>
    %cst_55 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %232 = stablehlo.reduce(%231 init: %cst_55) applies stablehlo.add across dimensions = [2] : (tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4xf32>
    %233 = stablehlo.broadcast_in_dim %232, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %234 = stablehlo.broadcast_in_dim %233, dims = [0, 1, 2] : (tensor<2x4x1xf32>) -> tensor<2x4x8xf32>
    %235 = stablehlo.divide %231, %234 : tensor<2x4x8xf32>
    %236 = stablehlo.dot_general %208, %235, batching_dims = [1] x [0], contracting_dims = [0] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x2x8xf32>, tensor<2x4x8xf32>) -> tensor<2x8x4xf32>
    %237 = stablehlo.transpose %236, dims = [2, 0, 1] : (tensor<2x8x4xf32>) -> tensor<4x2x8xf32>
    %238 = stablehlo.reshape %237 : (tensor<4x2x8xf32>) -> tensor<4x16xf32>
    %239 = stablehlo.dot_general %238, %arg6, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x16xf32>) -> tensor<4x16xf32>
    %240 = stablehlo.add %136, %239 : tensor<4x16xf32>
    %241 = stablehlo.multiply %240, %240 : tensor<4x16xf32>
    %cst_56 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %242 = stablehlo.reduce(%241 init: %cst_56) applies stablehlo.add across dimensions = [1] : (tensor<4x16xf32>, tensor<f32>) -> tensor<4xf32>
    %243 = stablehlo.broadcast_in_dim %242, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %cst_57 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %244 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %245 = stablehlo.divide %243, %244 : tensor<4x1xf32>
    %cst_58 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %246 = stablehlo.broadcast_in_dim %cst_58, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %247 = stablehlo.add %245, %246 : tensor<4x1xf32>
    %248 = stablehlo.rsqrt %247 : tensor<4x1xf32>
    %249 = stablehlo.broadcast_in_dim %248, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x16xf32>
    %250 = stablehlo.multiply %240, %249 : tensor<4x16xf32>
    %251 = stablehlo.broadcast_in_dim %cst_11, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %252 = stablehlo.broadcast_in_dim %251, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
    %253 = stablehlo.multiply %250, %252 : tensor<4x16xf32>
    %254 = stablehlo.dot_general %253, %arg8, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x32xf32>) -> tensor<4x32xf32>
    %255 = call @silu(%254) : (tensor<4x32xf32>) -> tensor<4x32xf32>
    %256 = stablehlo.dot_general %253, %cst_12, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x32xf32>) -> tensor<4x32xf32>
    %257 = stablehlo.multiply %255, %256 : tensor<4x32xf32>
    %258 = stablehlo.dot_general %257, %arg5, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x32xf32>, tensor<32x16xf32>) -> tensor<4x16xf32>
    %259 = stablehlo.add %240, %258 : tensor<4x16xf32>
    %260 = stablehlo.multiply %259, %259 : tensor<4x16xf32>
    %cst_59 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %261 = stablehlo.reduce(%260 init: %cst_59) applies stablehlo.add across dimensions = [1] : (tensor<4x16xf32>, tensor<f32>) -> tensor<4xf32>
    %262 = stablehlo.broadcast_in_dim %261, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %cst_60 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %263 = stablehlo.broadcast_in_dim %cst_60, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %264 = stablehlo.divide %262, %263 : tensor<4x1xf32>
    %cst_61 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %265 = stablehlo.broadcast_in_dim %cst_61, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %266 = stablehlo.add %264, %265 : tensor<4x1xf32>
    %267 = stablehlo.rsqrt %266 : tensor<4x1xf32>
    %268 = stablehlo.broadcast_in_dim %267, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x16xf32>
    %269 = stablehlo.multiply %259, %268 : tensor<4x16xf32>
    %270 = stablehlo.broadcast_in_dim %cst_13, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %271 = stablehlo.broadcast_in_dim %270, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
    %272 = stablehlo.multiply %269, %271 : tensor<4x16xf32>
    %273 = stablehlo.dot_general %272, %arg11, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x48xf32>) -> tensor<4x48xf32>
    %274 = stablehlo.slice %273 [0:4, 0:16] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %275 = stablehlo.slice %273 [0:4, 16:32] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %276 = stablehlo.slice %273 [0:4, 32:48] : (tensor<4x48xf32>) -> tensor<4x16xf32>
    %277 = stablehlo.reshape %274 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %278 = stablehlo.reshape %275 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %279 = stablehlo.reshape %276 : (tensor<4x16xf32>) -> tensor<4x2x8xf32>
    %280 = stablehlo.iota dim = 0 : tensor<4xf32>
    %281 = stablehlo.broadcast_in_dim %280, dims = [0] : (tensor<4xf32>) -> tensor<4x1x1xf32>
    %282 = stablehlo.broadcast_in_dim %cst_14, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %283 = stablehlo.broadcast_in_dim %281, dims = [0, 1, 2] : (tensor<4x1x1xf32>) -> tensor<4x1x4xf32>
    %284 = stablehlo.broadcast_in_dim %282, dims = [0, 1, 2] : (tensor<1x1x4xf32>) -> tensor<4x1x4xf32>
    %285 = stablehlo.multiply %283, %284 : tensor<4x1x4xf32>
    %286 = stablehlo.slice %277 [0:4, 0:2, 0:4] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %287 = stablehlo.slice %277 [0:4, 0:2, 4:8] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %288 = stablehlo.cosine %285 : tensor<4x1x4xf32>
    %289 = stablehlo.broadcast_in_dim %288, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %290 = stablehlo.multiply %286, %289 : tensor<4x2x4xf32>
    %291 = stablehlo.sine %285 : tensor<4x1x4xf32>
    %292 = stablehlo.broadcast_in_dim %291, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %293 = stablehlo.multiply %287, %292 : tensor<4x2x4xf32>
    %294 = stablehlo.subtract %290, %293 : tensor<4x2x4xf32>
    %295 = stablehlo.cosine %285 : tensor<4x1x4xf32>
    %296 = stablehlo.broadcast_in_dim %295, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %297 = stablehlo.multiply %287, %296 : tensor<4x2x4xf32>
    %298 = stablehlo.sine %285 : tensor<4x1x4xf32>
    %299 = stablehlo.broadcast_in_dim %298, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %300 = stablehlo.multiply %286, %299 : tensor<4x2x4xf32>
    %301 = stablehlo.add %297, %300 : tensor<4x2x4xf32>
    %302 = stablehlo.concatenate %294, %301, dim = 2 : (tensor<4x2x4xf32>, tensor<4x2x4xf32>) -> tensor<4x2x8xf32>
    %303 = stablehlo.iota dim = 0 : tensor<4xf32>
    %304 = stablehlo.broadcast_in_dim %303, dims = [0] : (tensor<4xf32>) -> tensor<4x1x1xf32>
    %305 = stablehlo.broadcast_in_dim %cst_15, dims = [2] : (tensor<4xf32>) -> tensor<1x1x4xf32>
    %306 = stablehlo.broadcast_in_dim %304, dims = [0, 1, 2] : (tensor<4x1x1xf32>) -> tensor<4x1x4xf32>
    %307 = stablehlo.broadcast_in_dim %305, dims = [0, 1, 2] : (tensor<1x1x4xf32>) -> tensor<4x1x4xf32>
    %308 = stablehlo.multiply %306, %307 : tensor<4x1x4xf32>
    %309 = stablehlo.slice %278 [0:4, 0:2, 0:4] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %310 = stablehlo.slice %278 [0:4, 0:2, 4:8] : (tensor<4x2x8xf32>) -> tensor<4x2x4xf32>
    %311 = stablehlo.cosine %308 : tensor<4x1x4xf32>
    %312 = stablehlo.broadcast_in_dim %311, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %313 = stablehlo.multiply %309, %312 : tensor<4x2x4xf32>
    %314 = stablehlo.sine %308 : tensor<4x1x4xf32>
    %315 = stablehlo.broadcast_in_dim %314, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %316 = stablehlo.multiply %310, %315 : tensor<4x2x4xf32>
    %317 = stablehlo.subtract %313, %316 : tensor<4x2x4xf32>
    %318 = stablehlo.cosine %308 : tensor<4x1x4xf32>
    %319 = stablehlo.broadcast_in_dim %318, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %320 = stablehlo.multiply %310, %319 : tensor<4x2x4xf32>
    %321 = stablehlo.sine %308 : tensor<4x1x4xf32>
    %322 = stablehlo.broadcast_in_dim %321, dims = [0, 1, 2] : (tensor<4x1x4xf32>) -> tensor<4x2x4xf32>
    %323 = stablehlo.multiply %309, %322 : tensor<4x2x4xf32>
    %324 = stablehlo.add %320, %323 : tensor<4x2x4xf32>
    %325 = stablehlo.concatenate %317, %324, dim = 2 : (tensor<4x2x4xf32>, tensor<4x2x4xf32>) -> tensor<4x2x8xf32>
    %c_62 = stablehlo.constant dense<8> : tensor<i32>
    %326 = stablehlo.broadcast_in_dim %c_62, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %327 = stablehlo.add %c_16, %326 : tensor<4xi32>
    %328 = stablehlo.select %c_17, %327, %c_16 : tensor<4xi1>, tensor<4xi32>
    %329 = stablehlo.broadcast_in_dim %328, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %330 = "stablehlo.scatter"(%arg18, %329, %325) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1, 2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg20: tensor<f32>, %arg21: tensor<f32>):
      stablehlo.return %arg21 : tensor<f32>
    }) : (tensor<8x2x8xf32>, tensor<4x1xi32>, tensor<4x2x8xf32>) -> tensor<8x2x8xf32>
    %c_63 = stablehlo.constant dense<8> : tensor<i32>
    %331 = stablehlo.broadcast_in_dim %c_63, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %332 = stablehlo.add %c_16, %331 : tensor<4xi32>
    %333 = stablehlo.select %c_18, %332, %c_16 : tensor<4xi1>, tensor<4xi32>
    %334 = stablehlo.broadcast_in_dim %333, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %335 = "stablehlo.scatter"(%arg19, %334, %279) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1, 2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg20: tensor<f32>, %arg21: tensor<f32>):
      stablehlo.return %arg21 : tensor<f32>
    }) : (tensor<8x2x8xf32>, tensor<4x1xi32>, tensor<4x2x8xf32>) -> tensor<8x2x8xf32>
    %336 = stablehlo.dot_general %302, %330, batching_dims = [1] x [1], contracting_dims = [2] x [2], precision = [DEFAULT, DEFAULT] : (tensor<4x2x8xf32>, tensor<8x2x8xf32>) -> tensor<2x4x8xf32>
    %cst_64 = stablehlo.constant dense<8.500000e+01> : tensor<f32>
    %337 = stablehlo.broadcast_in_dim %cst_64, dims = [] : (tensor<f32>) -> tensor<2x4x8xf32>
    %338 = stablehlo.divide %336, %337 : tensor<2x4x8xf32>
    %339 = stablehlo.tanh %338 : tensor<2x4x8xf32>
    %cst_65 = stablehlo.constant dense<3.000000e+01> : tensor<f32>
    %340 = stablehlo.broadcast_in_dim %cst_65, dims = [] : (tensor<f32>) -> tensor<2x4x8xf32>
    %341 = stablehlo.multiply %340, %339 : tensor<2x4x8xf32>
    %342 = stablehlo.iota dim = 0 : tensor<8xi32>
    %343 = stablehlo.iota dim = 0 : tensor<4xi32>
    %344 = stablehlo.broadcast_in_dim %343, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %c_66 = stablehlo.constant dense<2> : tensor<i32>
    %345 = stablehlo.broadcast_in_dim %c_66, dims = [] : (tensor<i32>) -> tensor<4x1xi32>
    %346 = stablehlo.add %344, %345 : tensor<4x1xi32>
    %347 = stablehlo.broadcast_in_dim %342, dims = [1] : (tensor<8xi32>) -> tensor<1x8xi32>
    %348 = stablehlo.broadcast_in_dim %347, dims = [0, 1] : (tensor<1x8xi32>) -> tensor<4x8xi32>
    %349 = stablehlo.broadcast_in_dim %346, dims = [0, 1] : (tensor<4x1xi32>) -> tensor<4x8xi32>
    %350 = stablehlo.compare LE, %348, %349, SIGNED : (tensor<4x8xi32>, tensor<4x8xi32>) -> tensor<4x8xi1>
    %cst_67 = stablehlo.constant dense<-1.000000e+09> : tensor<f32>
    %351 = call @_where(%350, %341, %cst_67) : (tensor<4x8xi1>, tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4x8xf32>
    %cst_68 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %352 = stablehlo.reduce(%351 init: %cst_68) applies stablehlo.maximum across dimensions = [2] : (tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4xf32>
    %cst_69 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %353 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<2x4xf32>
    %354 = stablehlo.maximum %353, %352 : tensor<2x4xf32>
    %355 = stablehlo.broadcast_in_dim %354, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %356 = stablehlo.broadcast_in_dim %355, dims = [0, 1, 2] : (tensor<2x4x1xf32>) -> tensor<2x4x8xf32>
    %357 = stablehlo.subtract %351, %356 : tensor<2x4x8xf32>
    %358 = stablehlo.exponential %357 : tensor<2x4x8xf32>
    %cst_70 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %359 = stablehlo.reduce(%358 init: %cst_70) applies stablehlo.add across dimensions = [2] : (tensor<2x4x8xf32>, tensor<f32>) -> tensor<2x4xf32>
    %360 = stablehlo.broadcast_in_dim %359, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %361 = stablehlo.broadcast_in_dim %360, dims = [0, 1, 2] : (tensor<2x4x1xf32>) -> tensor<2x4x8xf32>
    %362 = stablehlo.divide %358, %361 : tensor<2x4x8xf32>
    %363 = stablehlo.dot_general %335, %362, batching_dims = [1] x [0], contracting_dims = [0] x [2], precision = [DEFAULT, DEFAULT] : (tensor<8x2x8xf32>, tensor<2x4x8xf32>) -> tensor<2x8x4xf32>
    %364 = stablehlo.transpose %363, dims = [2, 0, 1] : (tensor<2x8x4xf32>) -> tensor<4x2x8xf32>
    %365 = stablehlo.reshape %364 : (tensor<4x2x8xf32>) -> tensor<4x16xf32>
    %366 = stablehlo.dot_general %365, %arg10, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x16xf32>) -> tensor<4x16xf32>
    %367 = stablehlo.add %259, %366 : tensor<4x16xf32>
    %368 = stablehlo.multiply %367, %367 : tensor<4x16xf32>
    %cst_71 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %369 = stablehlo.reduce(%368 init: %cst_71) applies stablehlo.add across dimensions = [1] : (tensor<4x16xf32>, tensor<f32>) -> tensor<4xf32>
    %370 = stablehlo.broadcast_in_dim %369, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %cst_72 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %371 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %372 = stablehlo.divide %370, %371 : tensor<4x1xf32>
    %cst_73 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %373 = stablehlo.broadcast_in_dim %cst_73, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %374 = stablehlo.add %372, %373 : tensor<4x1xf32>
    %375 = stablehlo.rsqrt %374 : tensor<4x1xf32>
    %376 = stablehlo.broadcast_in_dim %375, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x16xf32>
    %377 = stablehlo.multiply %367, %376 : tensor<4x16xf32>
    %378 = stablehlo.broadcast_in_dim %cst_19, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %379 = stablehlo.broadcast_in_dim %378, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
    %380 = stablehlo.multiply %377, %379 : tensor<4x16xf32>
    %381 = stablehlo.dot_general %380, %cst_20, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x2xf32>) -> tensor<4x2xf32>
    %cst_74 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %382 = stablehlo.reduce(%381 init: %cst_74) applies stablehlo.maximum across dimensions = [1] : (tensor<4x2xf32>, tensor<f32>) -> tensor<4xf32>
    %cst_75 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %383 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %384 = stablehlo.maximum %383, %382 : tensor<4xf32>
    %385 = stablehlo.broadcast_in_dim %384, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %386 = stablehlo.broadcast_in_dim %385, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x2xf32>
    %387 = stablehlo.subtract %381, %386 : tensor<4x2xf32>
    %388 = stablehlo.exponential %387 : tensor<4x2xf32>
    %cst_76 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %389 = stablehlo.reduce(%388 init: %cst_76) applies stablehlo.add across dimensions = [1] : (tensor<4x2xf32>, tensor<f32>) -> tensor<4xf32>
    %390 = stablehlo.broadcast_in_dim %389, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %391 = stablehlo.broadcast_in_dim %390, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x2xf32>
    %392 = stablehlo.divide %388, %391 : tensor<4x2xf32>
    %393 = stablehlo.reshape %arg12 : (tensor<16x32xf32>) -> tensor<2x16x16xf32>
    %394 = stablehlo.dot_general %393, %380, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x16x16xf32>, tensor<4x16xf32>) -> tensor<2x16x4xf32>
    %395 = stablehlo.transpose %394, dims = [0, 2, 1] : (tensor<2x16x4xf32>) -> tensor<2x4x16xf32>
    %396 = call @relu(%395) : (tensor<2x4x16xf32>) -> tensor<2x4x16xf32>
    %397 = stablehlo.multiply %396, %396 : tensor<2x4x16xf32>
    %398 = stablehlo.reshape %arg9 : (tensor<32x16xf32>) -> tensor<2x16x16xf32>
    %399 = stablehlo.dot_general %397, %398, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x4x16xf32>, tensor<2x16x16xf32>) -> tensor<2x4x16xf32>
    %400 = stablehlo.dot_general %392, %399, batching_dims = [0] x [1], contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x2xf32>, tensor<2x4x16xf32>) -> tensor<4x16xf32>
    %401 = stablehlo.add %367, %400 : tensor<4x16xf32>
    %402 = stablehlo.multiply %401, %401 : tensor<4x16xf32>
    %cst_77 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %403 = stablehlo.reduce(%402 init: %cst_77) applies stablehlo.add across dimensions = [1] : (tensor<4x16xf32>, tensor<f32>) -> tensor<4xf32>
    %404 = stablehlo.broadcast_in_dim %403, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %cst_78 = stablehlo.constant dense<1.600000e+01> : tensor<f32>
    %405 = stablehlo.broadcast_in_dim %cst_78, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %406 = stablehlo.divide %404, %405 : tensor<4x1xf32>
    %cst_79 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %407 = stablehlo.broadcast_in_dim %cst_79, dims = [] : (tensor<f32>) -> tensor<4x1xf32>
    %408 = stablehlo.add %406, %407 : tensor<4x1xf32>
    %409 = stablehlo.rsqrt %408 : tensor<4x1xf32>
    %410 = stablehlo.broadcast_in_dim %409, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x16xf32>
    %411 = stablehlo.multiply %401, %410 : tensor<4x16xf32>
    %412 = stablehlo.broadcast_in_dim %cst_21, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %413 = stablehlo.broadcast_in_dim %412, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<4x16xf32>
    %414 = stablehlo.multiply %411, %413 : tensor<4x16xf32>
    %415 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<32x16xf32>) -> tensor<16x32xf32>
    %416 = stablehlo.dot_general %414, %415, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x16xf32>, tensor<16x32xf32>) -> tensor<4x32xf32>
    %417 = call @argmax(%416) : (tensor<4x32xf32>) -> tensor<4xi32>
    %cst_80 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %418 = stablehlo.reduce(%416 init: %cst_80) applies stablehlo.maximum across dimensions = [1] : (tensor<4x32xf32>, tensor<f32>) -> tensor<4xf32>
    %cst_81 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %419 = stablehlo.broadcast_in_dim %cst_81, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %420 = stablehlo.maximum %419, %418 : tensor<4xf32>
    %421 = stablehlo.is_finite %420 : (tensor<4xf32>) -> tensor<4xi1>
    %cst_82 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %422 = stablehlo.broadcast_in_dim %cst_82, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %423 = stablehlo.select %421, %420, %422 : tensor<4xi1>, tensor<4xf32>
    %424 = stablehlo.broadcast_in_dim %423, dims = [0] : (tensor<4xf32>) -> tensor<4x1xf32>
    %425 = stablehlo.broadcast_in_dim %424, dims = [0, 1] : (tensor<4x1xf32>) -> tensor<4x32xf32>
    %426 = stablehlo.subtract %416, %425 : tensor<4x32xf32>
    %427 = stablehlo.exponential %426 : tensor<4x32xf32>
    %cst_83 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %428 = stablehlo.reduce(%427 init: %cst_83) applies stablehlo.add across dimensions = [1] : (tensor<4x32xf32>, tensor<f32>) -> tensor<4xf32>
    %429 = stablehlo.abs %428 : tensor<4xf32>
    %430 = stablehlo.log %429 : tensor<4xf32>
    %431 = stablehlo.add %430, %423 : tensor<4xf32>
    return %417, %431, %80, %85, %207, %208, %330, %335 : tensor<4xi32>, tensor<4xf32>, tensor<8x2x8xf32>, tensor<8x2x8xf32>, tensor<8x2x8xf32>, tensor<8x2x8xf32>, tensor<8x2x8xf32>, tensor<8x2x8xf32>
  }
  func.func private @clip(%arg0: tensor<4xi32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<4xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %2 = stablehlo.maximum %1, %arg0 : tensor<4xi32>
    %3 = stablehlo.convert %arg2 : tensor<i32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %5 = stablehlo.minimum %4, %2 : tensor<4xi32>
    return %5 : tensor<4xi32>
  }
  func.func private @_where(%arg0: tensor<4x8xi1>, %arg1: tensor<2x4x8xf32>, %arg2: tensor<f32>) -> tensor<2x4x8xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<4x8xi1>) -> tensor<2x4x8xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x4x8xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<2x4x8xi1>, tensor<2x4x8xf32>
    return %3 : tensor<2x4x8xf32>
  }
  func.func private @silu(%arg0: tensor<4x32xf32>) -> tensor<4x32xf32> {
    %0 = stablehlo.negate %arg0 : tensor<4x32xf32>
    %1 = stablehlo.exponential %0 : tensor<4x32xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x32xf32>
    %3 = stablehlo.add %2, %1 : tensor<4x32xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x32xf32>
    %5 = stablehlo.divide %4, %3 : tensor<4x32xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<4x32xf32>
    return %6 : tensor<4x32xf32>
  }
  func.func private @relu(%arg0: tensor<2x4x16xf32>) -> tensor<2x4x16xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x4x16xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<2x4x16xf32>
    return %1 : tensor<2x4x16xf32>
  }
  func.func private @argmax(%arg0: tensor<4x32xf32>) -> tensor<4xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<4x32xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<4x32xf32>, tensor<4x32xi32>, tensor<f32>, tensor<i32>) -> (tensor<4xf32>, tensor<4xi32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<4xi32>
  }
}
