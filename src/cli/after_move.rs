//! What a player is told once they have signed something.

use super::context::Context;
use super::leagues;
use super::report::{self, Style};
use crate::player::OpenGame;

/// `printed` is the heading and the text that will follow on the screen, unless that goes into a mail.
pub async fn tell(signed: &OpenGame, printed: Option<(&str, &str)>, context: &Context) {
    let output = context.output;
    if !output.json {
        let style = Style::for_stream(&std::io::stderr());
        let board =
            report::full(&signed.once_printed(), &signed.game().view(None), context.contacts(), style);
        output.advise(&(board + &leagues::line_on(signed.game(), context).await));
    }
    context.tell(signed.notices());
    if let Some((heading, _)) = printed {
        output.advise(heading);
    }
}
