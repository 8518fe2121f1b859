//! One file a command.

// Outside the macro, because rustfmt does not look for modules within one.
mod apply;
mod backup;
mod completions;
mod contact;
mod export;
mod forget;
mod hint;
mod history;
mod id;
mod import;
mod join;
mod league;
mod list;
mod man;
mod moves;
mod new;
mod note;
mod play;
mod rematch;
mod resign;
mod restore;
mod review;
mod rules;
mod score;
mod show;
mod standings;
mod takeback;
mod try_out;
mod verify;

use anyhow::Result;

use super::context::Context;

/// Declares each command's variant and its help. `tests/command/help.rs` runs every example in `draughtagons2`, unless the example
/// ends in `# in homebase` or the like.
macro_rules! commands {
    ($($(#[$help:meta])* $variant:ident($module:ident), $example:literal;)*) => {
        // Deferred, so that a run builds the flags of its own command only.
        #[derive(clap::Subcommand)]
        #[command(defer = true)]
        pub enum PbmCommand {
            $($(#[$help])* #[command(after_help = concat!("Examples:\n", $example))] $variant($module::Arguments),)*
        }

        impl PbmCommand {
            pub async fn run(self, context: &Context) -> Result<()> {
                match self {
                    $(Self::$variant(arguments) => $module::run(arguments, context).await,)*
                }
            }
        }
    };
}

commands! {
    /// Start a game, and print its log
    New(new), "  pbm new draughtagons2\n  pbm new homebase -o map=rivers --vs ann\n  pbm new oflameron --solo --seed 5f1c09ab77e2d340";
    /// Check a log, add your move, and print the log to send back
    Apply(apply), "  pbm apply <log> H8-G7\n  pbm apply <log> D4-E5 --if G7-F6,E5xG7\n  pbm apply mail.eml D4-E5 --email --out reply.eml\n  pbm apply <log> scout F10-F14 E8-E12  # in homebase";
    /// Accept an invitation
    Join(join), "  pbm join <log>";
    /// Show the board, what has happened and what to do next
    Show(show), "  pbm show <log>\n  pbm show <log> --at 10\n  pbm show <log> --out replay.html";
    /// Open the full-screen board
    Play(play), "  pbm play\n  pbm play <log>\n  pbm play astrologic --vs bot\n  pbm play oflameron --timed";
    /// List the legal moves
    Moves(moves), "  pbm moves <log>\n  pbm moves <log> --from H8\n  pbm moves <log> --at 10\n  pbm moves <log> scout --from F10  # in homebase";
    /// Ask the bot what it would play
    Hint(hint), "  pbm hint <log> --think 2000\n  pbm hint <log> --at 10";
    /// Try out moves for both sides, without playing them
    Try(try_out), "  pbm try <log> H8-G7,D4-E5\n  pbm try <log> H8-G7,D4-E5 --out line.png";
    /// Keep a private note on a game, or read it; it is never sent
    Note(note), "  pbm note <log> \"He is after my left flank\"\n  pbm note 3fa9";
    /// Give the game up, whoever's turn it is
    Resign(resign), "  pbm resign <log>";
    /// Ask to take back your last move, or agree to your opponent's request
    Takeback(takeback), "  pbm takeback <log> H9-G8\n  pbm takeback <log> --agree";
    /// Start the same game again, with the same opponent and the sides swapped
    Rematch(rematch), "  pbm rematch <log>";
    /// List every turn, with its rolls and captures
    History(history), "  pbm history <log>";
    /// Go through a finished game: how the advantage moved, and the worst turns
    Review(review), "  pbm review <log>\n  pbm review <log> --nodes 20000 --json";
    /// Check a log's signatures, dice and moves, and any claims about it
    Verify(verify), "  pbm verify <log> --claim result=white --claim F6=empty\n  pbm verify <log> <other log>";
    /// Print a log again, or write it as an email
    Export(export), "  pbm export <log> --packed\n  pbm export 3fa9 --email --out reply.eml";
    /// Find, check and store the games in saved mail or a chat export
    Import(import), "  pbm import inbox.mbox Maildir chat.json";
    /// List your games, those waiting for you first
    List(list), "  pbm list";
    /// Show the points won against each opponent
    Score(score), "  pbm score";
    /// Show who leads, over all stored two-player games
    Standings(standings), "  pbm standings\n  pbm import club.mbox && pbm standings";
    /// Organise or play a round robin, whose table every member can check
    League(league), "  pbm league new Cup --game draughtagons2 --players ann,bob --days 3\n  pbm league show Spring --out league.html\n  pbm league play Spring 1\n  pbm league rule Spring 1 draw";
    /// Put a game away: it leaves your list, and nothing is deleted
    Forget(forget), "  pbm forget 3fa9";
    /// List the games, or explain one
    Rules(rules), "  pbm rules\n  pbm rules windmills";
    /// Print your public key, choose your name, or move your private key
    Id(id), "  pbm id\n  pbm id --name Ann\n  pbm id --export --link https://example.org/pbm.html\n  pbm id --export > my.key\n  pbm id --import my.key";
    /// Save your key, contacts and games to one file
    Backup(backup), "  pbm backup pbm-backup.json";
    /// Bring back your key and games from a backup
    Restore(restore), "  pbm restore pbm-backup.json";
    /// Name your opponents, or list their names
    Contact(contact), "  pbm contact ann <log> --email ann@example.org\n  pbm contact\n  pbm contact --remove ann";
    /// Print completions for a shell
    Completions(completions), "  pbm completions fish | source\n  source <(pbm completions bash)";
    /// Print the manual page
    Man(man), "  pbm man | man -l -\n  pbm man --out ~/.local/share/man/man1";
}
