//! Measures pbm beside its peers. `docs/speed.md` has the commands and the results.

#[path = "../../../tests/common/armies.rs"]
mod armies;
mod commands;
mod games;
mod growth;
mod league;
mod mailbox;
mod processes;
mod replay;
mod sizes;

fn main() {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [part] if part == "replay" => replay::run(),
        [part] if part == "sizes" => sizes::run(),
        [part, pbm] if part == "commands" => commands::run(pbm),
        [part, pbm] if part == "league" => league::run(pbm),
        [part, pbm] if part == "mailbox" => mailbox::run(pbm, 50_000),
        [part, pbm, mails] if part == "mailbox" => {
            mailbox::run(pbm, mails.parse().expect("a number of mails"))
        }
        [part, pbm] if part == "growth" => growth::run(pbm, None),
        [part, pbm, work] if part == "growth" => growth::run(pbm, Some(work)),
        _ => eprintln!(
            "usage: pbm-peers replay | sizes | commands PBM | league PBM | mailbox PBM [MAILS] | growth PBM [verify|import|thread|list|replay]"
        ),
    }
}

/// The middle value.
fn median<T: PartialOrd + Copy>(mut values: Vec<T>) -> T {
    values.sort_by(|one, other| one.partial_cmp(other).unwrap());
    values[values.len() / 2]
}
