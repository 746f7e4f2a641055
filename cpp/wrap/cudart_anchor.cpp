// The wrappers refer to cudart weakly, which --as-needed does not count. This strong reference
// keeps it in a link whose only use of it is a wrapped call. No relocation uses it, so a link may
// lack it.
asm(".globl cudaDriverGetVersion");

// Takes this object out of an archive.
extern "C" [[gnu::weak]] const char cuda_printf_safe_anchor = 0;
