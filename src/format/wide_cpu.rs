//! Running a hot loop with the shifts and vectors of newer x86-64 processors, where it has them.

/// Runs `work`, which must be `#[inline(always)]` to be compiled twice. Both copies compute the same.
#[inline(always)]
pub(super) fn run_on_best_cpu<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
        fn widened<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") {
            // SAFETY: the processor has just been seen to have every feature that `widened` enables.
            return unsafe { widened(work) };
        }
    }
    work()
}

/// Evaluates an expression through [`run_on_best_cpu`].
macro_rules! on_best_cpu {
    ($work:expr) => {
        $crate::format::wide_cpu::run_on_best_cpu(
            #[inline(always)]
            || $work,
        )
    };
}

pub(super) use on_best_cpu;
