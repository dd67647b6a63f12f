use std::sync::OnceLock;

use super::Tree;

/// A tree that is built in one go when first searched, and kept up to date from then on.
///
/// So loading a level gives a well-packed tree with no `finish` to call, and bodies that nobody searches for cost
/// nothing to move.
#[derive(Debug, Default)]
pub(crate) struct LazyTree(OnceLock<Tree>);

impl LazyTree {
    #[inline]
    pub fn get(&self, build: impl FnOnce() -> Tree) -> &Tree {
        self.0.get_or_init(build)
    }

    #[inline]
    pub fn if_built(&mut self) -> Option<&mut Tree> {
        self.0.get_mut()
    }
}

impl Clone for LazyTree {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        match (self.0.get_mut(), source.0.get()) {
            (Some(tree), Some(source)) => tree.clone_from(source),
            _ => *self = source.clone(),
        }
    }
}
