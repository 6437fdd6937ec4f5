//! The instruction-set tiers, and which one is in use.

use core::fmt;
use core::str::FromStr;

/// An instruction set for which the hot code is compiled. Each tier includes the ones before it.
///
/// Every tier gives the same results.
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

const NAMES: [(CpuTier, &str); 4] = [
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
                let cap = std::env::var("KONANE_CPU").ok().and_then(|name| name.parse().ok());
                Self::supported().min(cap.unwrap_or(Self::Avx512))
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

impl fmt::Display for CpuTier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for CpuTier {
    type Err = ParseCpuTierError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        found.map(|&(tier, _)| tier).ok_or(ParseCpuTierError)
    }
}

/// The text names no [`CpuTier`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseCpuTierError;

impl fmt::Display for ParseCpuTierError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the instruction sets are portable, bmi, avx2 and avx512")
    }
}

impl core::error::Error for ParseCpuTierError {}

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
    for (tier, _) in NAMES.into_iter().filter(|&(tier, _)| tier <= best) {
        TEST_CAP.set(tier);
        check();
    }
}
