"""Fused causal attention, forward only."""

import math

import torch
import triton
import triton.language as tl

LOG2E = tl.constexpr(1.4426950408889634)


@triton.jit
def rescale(old, new):
    return tl.exp2(old - new)


@triton.autotune(
    configs=[
        triton.Config({"BLOCK_M": 128, "BLOCK_N": 32}, num_warps=4, num_stages=3),
        triton.Config({"BLOCK_M": 64, "BLOCK_N": 64}, num_warps=8, num_stages=2),
    ],
    key=["n_ctx"],
)
@triton.jit
def attention_kernel(
    Q,
    K,
    V,
    Out,
    Lse,
    stride_h,
    stride_m,
    n_ctx,
    scale,
    BLOCK_M: tl.constexpr,
    BLOCK_N: tl.constexpr,
    HEAD_DIM: tl.constexpr,
    CAUSAL: tl.constexpr,
):
    block = tl.program_id(0)
    head = tl.program_id(1)
    rows = block * BLOCK_M + tl.arange(0, BLOCK_M)
    cols = tl.arange(0, BLOCK_N)
    dims = tl.arange(0, HEAD_DIM)
    base = head * stride_h
    q = tl.load(Q + base + rows[:, None] * stride_m + dims[None, :], mask=rows[:, None] < n_ctx, other=0.0)
    k_ptrs = K + base + cols[None, :] * stride_m + dims[:, None]
    v_ptrs = V + base + cols[:, None] * stride_m + dims[None, :]
    top = tl.full([BLOCK_M], float("-inf"), tl.float32)
    total = tl.zeros([BLOCK_M], dtype=tl.float32)
    acc = tl.zeros([BLOCK_M, HEAD_DIM], dtype=tl.float32)
    for start in tl.range(0, n_ctx, BLOCK_N, warp_specialize=True):
        at = start + cols
        k = tl.load(k_ptrs, mask=at[None, :] < n_ctx, other=0.0)
        scores = tl.dot(q, k) * scale * LOG2E
        if CAUSAL:
            scores = tl.where(rows[:, None] >= at[None, :], scores, -1.0e6)
        else:
            scores = tl.where(at[None, :] < n_ctx, scores, -1.0e6)
        new_top = tl.maximum(top, tl.max(scores, axis=1))
        p = tl.exp2(scores - new_top[:, None])
        alpha = rescale(top, new_top)
        total = total * alpha + tl.sum(p, axis=1)
        v = tl.load(v_ptrs, mask=at[:, None] < n_ctx, other=0.0)
        acc = tl.dot(p.to(tl.float16), v, acc * alpha[:, None])
        top = new_top
        k_ptrs += BLOCK_N * stride_m
        v_ptrs += BLOCK_N * stride_m
    tl.store(Lse + head * n_ctx + rows, top + tl.log2(total), mask=rows < n_ctx)
    out = (acc / total[:, None]).to(Out.dtype.element_ty)
    tl.store(Out + base + rows[:, None] * stride_m + dims[None, :], out, mask=rows[:, None] < n_ctx)


def attention(q, k, v, causal=True):
    assert q.is_cuda and q.shape == k.shape == v.shape
    heads, n_ctx, head_dim = q.shape
    out = torch.empty_like(q)
    lse = torch.empty((heads, n_ctx), device=q.device, dtype=torch.float32)

    def grid(meta):
        return triton.cdiv(n_ctx, meta["BLOCK_M"]), heads

    attention_kernel[grid](
        q, k, v, out, lse, q.stride(0), q.stride(1), n_ctx, 1 / math.sqrt(head_dim), HEAD_DIM=head_dim, CAUSAL=causal
    )
    return out


if __name__ == "__main__":
    torch.manual_seed(0)
    q, k = (torch.randn(4, 512, 32, device="cuda", dtype=torch.float16) for _ in range(2))
    v = torch.randn(4, 512, 32).half().cuda()
    expected = torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
    torch.testing.assert_close(attention(q, k, v), expected, atol=1e-2, rtol=0)
