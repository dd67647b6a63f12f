//! Sharing a batch among threads, with the feature `rayon`.
//!
//! Each item is worked out from the same unchanged world, so the answers are the same bits on any number of threads.

/// Smaller shares cost more to hand out than to do.
pub(super) const LEAST_SHARE: usize = 32;

pub(super) fn most_shares() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}

/// Calls `work` with each input and its place in `outputs`.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(super) fn for_each<I: Sync, O: Send>(
    inputs: &[I],
    outputs: &mut [O],
    least: usize,
    work: impl Fn(&I, &mut O) + Sync,
) {
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::*;

        inputs.par_iter().zip(outputs).with_min_len(least).for_each(|(input, output)| work(input, output));
    }
    #[cfg(not(feature = "rayon"))]
    inputs.iter().zip(outputs).for_each(|(input, output)| work(input, output));
}
