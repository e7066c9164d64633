# Reads a build's output with clang's kernel-resource-usage remarks, and prints all the rest.
# Fails if a kernel of namespace detail::gpu spills a register, or if there is no such kernel.

/remark: +Function Name: / {
  match($0, /Function Name: [^ ]+/)
  kernel = substr($0, RSTART + 15, RLENGTH - 15)
  is_ours = kernel ~ /^_ZN6tandem[0-9]+tandem_v[0-9a-z_]+6detail3gpu/
  kernels += is_ours
}

is_ours && match($0, /[SV]GPRs Spill: [1-9][0-9]*/) {
  print substr($0, RSTART, RLENGTH) " in " kernel
  ++spills
}

/remark: / { in_remark = 1; next }
/^\[[0-9]+\/|^FAILED|error|warning/ { in_remark = 0 }
!in_remark && !/^In file included from/

END {
  print kernels + 0 " of our own kernels, " spills + 0 " spills"
  exit !(kernels > 0 && spills == 0)
}
