//! Running a hot loop with the shifts and vectors of newer x86-64 processors, where it has them.

/// Runs `work`, which must be `#[inline(always)]` to be compiled twice. Both copies compute the same.
#[inline(always)]
pub(crate) fn run_on_best_cpu<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
        fn widened<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        /// Out of line, so that its registers cost the caller nothing.
        #[inline(never)]
        fn plain<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        // SAFETY: the processor has been seen to have every feature that `widened` enables.
        if *IS_WIDE { unsafe { widened(work) } } else { plain(work) }
    }
    #[cfg(not(all(target_arch = "x86_64", not(target_feature = "avx2"))))]
    work()
}

#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
static IS_WIDE: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt")
});

/// Evaluates an expression through [`run_on_best_cpu`].
macro_rules! on_best_cpu {
    ($work:expr) => {
        $crate::bitstream::run_on_best_cpu(
            #[inline(always)]
            || $work,
        )
    };
}

pub(crate) use on_best_cpu;

/// Marks a path of a hot loop as rare, so that the compiler keeps the registers for the others.
#[cold]
#[inline]
pub(crate) fn rarely() {}
