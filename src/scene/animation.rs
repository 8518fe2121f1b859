use super::{Action, Scene};

/// What has just happened on a board, action by action.
#[derive(Debug, Clone)]
pub struct Animation {
    /// The board before the first action.
    pub(crate) from: Scene,
    /// Each action, with the scene once it is done. These scenes have no ground.
    pub(crate) beats: Vec<(Action, Scene)>,
}
