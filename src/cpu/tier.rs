//! The instruction-set tiers, and which one is in use.

/// An instruction set for which the hot code is compiled. Each tier includes the ones before it.
///
/// Every tier gives the same results. Written in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CpuTier {
    /// Whatever the build targets. The only tier on other processors than x86-64.
    Portable,
    /// POPCNT, LZCNT, BMI1 and BMI2.
    Bmi,
    /// AVX2.
    Avx2,
    /// AVX-512 F, BW, DQ, VL and VPOPCNTDQ.
    Avx512,
}

pub(crate) const TIER_NAMES: [(CpuTier, &str); 4] = [
    (CpuTier::Portable, "portable"),
    (CpuTier::Bmi, "bmi"),
    (CpuTier::Avx2, "avx2"),
    (CpuTier::Avx512, "avx512"),
];

impl CpuTier {
    /// The tier in use: the best that the processor has, capped by the environment variable `KONANE_CPU`.
    ///
    /// The variable is read once, and ignored if it names no tier. Without the `std` feature nothing is
    /// detected, and the tier is the best one that the build's target features guarantee.
    #[inline]
    pub fn current() -> Self {
        #[cfg(feature = "std")]
        let tier = {
            static TIER: std::sync::OnceLock<CpuTier> = std::sync::OnceLock::new();
            *TIER.get_or_init(|| {
                let cap = std::env::var("KONANE_CPU").unwrap_or_default();
                let named = TIER_NAMES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(cap.trim()));
                Self::supported().min(named.map_or(Self::Avx512, |(tier, _)| tier))
            })
        };
        #[cfg(not(feature = "std"))]
        let tier = Self::supported();
        #[cfg(test)]
        let tier = tier.min(TEST_CAP.get());
        tier
    }

    fn supported() -> Self {
        #[cfg(target_arch = "x86_64")]
        return super::x86::best_tier();
        #[cfg(not(target_arch = "x86_64"))]
        Self::Portable
    }
}

#[cfg(test)]
std::thread_local! {
    static TEST_CAP: core::cell::Cell<CpuTier> = const { core::cell::Cell::new(CpuTier::Avx512) };
}

/// Runs `check` once on each tier that this processor has. The cap holds for the calling thread.
#[cfg(test)]
pub(crate) fn on_every_tier(mut check: impl FnMut()) {
    // A failed check leaves its cap behind.
    TEST_CAP.set(CpuTier::Avx512);
    let best = CpuTier::current();
    for (tier, _) in TIER_NAMES.into_iter().filter(|&(tier, _)| tier <= best) {
        TEST_CAP.set(tier);
        check();
    }
}
