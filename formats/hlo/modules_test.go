package hlo

// Modules that several tests edit. Each name is used once in a module.

const loop = `
body {
  state = (s32[], f32[8], f32[8]) parameter(0)
  i = s32[] get-tuple-element(state), index=0
  x = f32[8] get-tuple-element(state), index=1
  w = f32[8] get-tuple-element(state), index=2
  one = s32[] constant(1)
  next = s32[] add(i, one)
  product = f32[8] multiply(x, w)
  wave = f32[8] sine(product)
  squashed = f32[8] tanh(wave)
  ROOT again = (s32[], f32[8], f32[8]) tuple(next, squashed, w)
}
condition {
  seen = (s32[], f32[8], f32[8]) parameter(0)
  j = s32[] get-tuple-element(seen), index=0
  limit = s32[] constant(5)
  ROOT less = pred[] compare(j, limit), direction=LT
}
ENTRY main {
  a = f32[8] parameter(0)
  b = f32[8] parameter(1)
  zero = s32[] constant(0)
  first = (s32[], f32[8], f32[8]) tuple(zero, a, b)
  last = (s32[], f32[8], f32[8]) while(first), condition=condition, body=body
  y = f32[8] get-tuple-element(last), index=1
  ROOT z = f32[8] negate(y)
}`

const convergingLoop = `
body {
  x = f32[] parameter(0)
  root = f32[] sqrt(x)
  ROOT down = f32[] floor(root)
}
condition {
  y = f32[] parameter(0)
  one = f32[] constant(1)
  ROOT more = pred[] compare(y, one), direction=GT
}
ENTRY main {
  a = f32[] parameter(0)
  ROOT last = f32[] while(a), condition=condition, body=body
}`

const branches = `
yes {
  x = f32[8] parameter(0)
  whole = s32[8] convert(x)
  ROOT back = f32[8] convert(whole)
}
no {
  ROOT y = f32[8] parameter(0)
}
ENTRY main {
  flag = pred[] parameter(0)
  a = f32[8] parameter(1)
  chosen = f32[8] conditional(flag, a, a), false_computation=no, true_computation=yes
  ROOT z = f32[8] negate(chosen)
}`

const fusion = `
fused {
  x = f32[8] parameter(0)
  y = f32[8] parameter(1)
  wave = f32[8] sine(x)
  sum = f32[8] add(wave, y)
  ROOT wide = f32[8,2] broadcast(sum), dimensions={0}
}
ENTRY main {
  a = f32[8] parameter(0)
  b = f32[8] parameter(1)
  f = f32[8,2] fusion(a, b), kind=kLoop, calls=fused
  ROOT z = f32[8,2] negate(f)
}`

const layers = `
sum {
  l = f32[] parameter(0)
  r = f32[] parameter(1)
  ROOT s = f32[] add(l, r)
}
ENTRY main {
  image = f32[2,12,12,3] parameter(0)
  kernel = f32[3,3,3,6] parameter(1)
  ids = s32[7,1] parameter(2)
  zero = f32[] constant(0)
  features = f32[2,10,10,6] convolution(image, kernel), window={size=3x3}, dim_labels=b01f_01io->b01f
  pooled = f32[2,5,5,6] reduce-window(features, zero), window={size=1x2x2x1 stride=1x2x2x1}, to_apply=sum
  flat = f32[50,6] reshape(pooled)
  rows = f32[7,6] gather(flat, ids), offset_dims={1}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=1, slice_sizes={1,6}
  padded = f32[9,11] pad(rows, zero), padding=1_1x0_0_1
  part = f32[3,11] slice(padded), slice={[2:8:2], [0:11]}
  table = f32[3,2] constant({ {1, 2}, {3, 4}, {5, 6} })
  joined = f32[3,13] concatenate(part, table), dimensions={1}
  turned = f32[13,3] transpose(joined), dimensions={1,0}
  square = f32[13,13] dot(turned, joined), lhs_contracting_dims={1}, rhs_contracting_dims={0}
  ROOT total = f32[13] reduce(square, zero), dimensions={0}, to_apply=sum
}`
