//! Any paste works: what chats, mail programs and editors do to a log, alone and combined.

use std::sync::LazyLock;

use crate::common::cheats::{draughtagons, edited, forced, windmills};
use crate::common::games::{Chooser, random_logs};
use crate::common::home::Home;
use base64::Engine;
use pbm::referee::Match;
use pbm::transport::{FindError, find};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static GAMES: LazyLock<Vec<Vec<Match>>> =
    LazyLock::new(|| pbm::games::ALL.iter().map(|rules| random_logs(rules, 1, 14)).collect());

#[derive(Debug, Clone, Copy)]
enum Saved {
    Utf8,
    Utf8WithBom,
    Utf16,
    Windows1252,
    PastedQuotedPrintable,
    QuotedPrintableMail,
    Base64Mail,
    HtmlMail,
    Json,
}

#[derive(Debug, Clone)]
struct Journey {
    game: usize,
    packed: bool,
    dash: char,
    invisible: Option<char>,
    width: usize,
    line_break: &'static str,
    margin: &'static str,
    fenced: bool,
    older_above: bool,
    cut_copy: Option<usize>,
    saved: Saved,
    seed: u64,
}

fn journeys() -> impl Strategy<Value = Journey> {
    use Saved::*;
    use prop::sample::select;
    let saved = [
        Utf8,
        Utf8WithBom,
        Utf16,
        Windows1252,
        PastedQuotedPrintable,
        QuotedPrintableMail,
        Base64Mail,
        HtmlMail,
        Json,
    ];
    (
        (
            0..pbm::games::ALL.len(),
            any::<bool>(),
            select(vec!['-', '–', '—', '‑', '−']),
            prop::option::of(select(vec![
                '\u{a0}', '\u{ad}', '\u{200b}', '\u{200e}', '\u{2060}', '\u{202c}',
            ])),
        ),
        (
            prop_oneof![1..12usize, 12..200usize],
            select(vec!["\n", "\r\n", " \r\n", "\n\n"]),
            select(vec!["", "    ", "\t", "> ", ">>> ", " > > ", "| "]),
        ),
        (any::<bool>(), any::<bool>(), prop::option::of(5..200usize), select(saved.to_vec()), any::<u64>()),
    )
        .prop_map(
            |(
                (game, packed, dash, invisible),
                (width, line_break, margin),
                (fenced, older_above, cut_copy, saved, seed),
            )| Journey {
                game,
                packed,
                dash,
                invisible,
                width,
                line_break,
                margin,
                fenced,
                older_above,
                cut_copy,
                saved,
                seed,
            },
        )
}

impl Journey {
    fn newest(&self) -> &'static Match {
        GAMES[self.game].last().unwrap()
    }

    fn mangled(&self, log: &str, depth: usize) -> String {
        let mut chooser = Chooser::new(self.seed);
        let spoil = |c| {
            [Some(if c == '-' { self.dash } else { c }), self.invisible.filter(|_| chooser.below(9) == 0)]
        };
        let letters: Vec<char> = log.chars().flat_map(spoil).flatten().collect();
        let line = |chunk: &[char]| {
            format!("{}{}{}{}", "> ".repeat(depth), self.margin, String::from_iter(chunk), self.line_break)
        };
        let fence = if self.fenced { "```\n" } else { "" };
        format!("{fence}{}{fence}", letters.chunks(self.width).map(line).collect::<String>())
    }

    fn text(&self) -> String {
        let spelled = |game: &Match| if self.packed { game.packed() } else { game.log().to_string() };
        let (logs, newest) = (&GAMES[self.game], spelled(self.newest()));
        let mut parts = vec![
            format!(
                "Voilà, à toi de jouer\n{}and the rest is up to you, café later?\n",
                self.mangled(&newest, 0)
            ),
            format!("On Monday Zoë wrote:\n{}", self.mangled(&spelled(&logs[logs.len() - 2]), 1)),
            self.mangled(&logs[1].log().to_string(), 2),
        ];
        parts.extend(
            self.cut_copy
                .map(|length| self.mangled(&newest[..length.min(newest.len() - 5)], 1) + "[clipped]\n"),
        );
        if self.older_above {
            parts.reverse();
        }
        parts.concat()
    }

    fn bytes(&self) -> Vec<u8> {
        let text = self.text();
        let mail = |kind, encoding, body: String| {
            format!(
                "From: zoe@example.org\r\nMIME-Version: 1.0\r\nContent-Type: text/{kind}; charset=utf-8\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n{body}\r\n"
            )
        };
        let escaped = || {
            text.replace('>', "&gt;")
                .replace('+', "&#43;")
                .replace('\u{a0}', "&nbsp;")
                .replace('\u{ad}', "&shy;<wbr>")
                .replace('\n', "<br>\n")
        };
        let windows_1252 = |c| match c {
            '–' | '‑' | '−' => Some(0x96),
            '—' => Some(0x97),
            _ => u8::try_from(c).ok(),
        };
        match self.saved {
            Saved::Utf8 => text.into(),
            Saved::Utf8WithBom => format!("\u{feff}{text}").into(),
            Saved::Utf16 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Saved::Windows1252 => text.chars().filter_map(windows_1252).collect(),
            Saved::PastedQuotedPrintable => quoted_printable::encode(text),
            Saved::QuotedPrintableMail => {
                mail("plain", "quoted-printable", quoted_printable::encode_to_str(text)).into()
            }
            Saved::Base64Mail => {
                mail("plain", "base64", base64::engine::general_purpose::STANDARD.encode(text)).into()
            }
            Saved::HtmlMail => mail(
                "html",
                "quoted-printable",
                quoted_printable::encode_to_str(format!("<div>{}</div>", escaped())),
            )
            .into(),
            Saved::Json => serde_json::json!({"messages": [{"id": 1, "text": text}]}).to_string().into(),
        }
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_newest_log_comes_out_of_any_mix_of_damage(journey in journeys()) {
        let (home, bytes) = (Home::new(), journey.bytes());
        home.write("saved", &bytes);
        let run = match (journey.seed % 3, std::str::from_utf8(&bytes)) {
            (0, Ok(text)) => home.run(&["export", "--readable", text]),
            (1, _) => home.run(&["export", "--readable", "saved"]),
            _ => home.feed(&["export", "--readable", "-"], &bytes),
        };
        prop_assert!(journey.cut_copy.is_some() || run.err.is_empty(), "{}", run.err);
        prop_assert_eq!(run.log(), journey.newest().log().to_string());
    }

    #[test]
    fn a_damaged_newest_log_never_gives_way_to_an_older_one_in_silence(
        journey in journeys(), at in 0.0..1.0f64, lost in prop_oneof![1..80usize, Just(usize::MAX)],
    ) {
        let logs = &GAMES[journey.game];
        let newest = if journey.packed { journey.newest().packed() } else { journey.newest().log().to_string() };
        let from = 5 + (at * (newest.len() - 6) as f64) as usize;
        let damaged = [&newest[..from], newest.get(from.saturating_add(lost)..).unwrap_or("")].concat();
        let text = format!("{}On Monday you wrote:\n{}", journey.mangled(&damaged, 0), journey.mangled(&logs[logs.len() - 2].to_string(), 1));
        if let Ok(found) = find(text.as_bytes()) {
            prop_assert!(found.doubt.is_some() || found.game.log() == journey.newest().log(), "{:?}", text);
        }
    }

    #[test]
    fn noise_round_a_log_never_gives_another_game(before in any::<Vec<u8>>(), after in any::<Vec<u8>>(), game in 0..pbm::games::ALL.len()) {
        let log = GAMES[game].last().unwrap();
        let found = find(&[&before[..], b"\n", log.to_string().as_bytes(), &after].concat()).unwrap();
        prop_assert_eq!(found.game.log(), log.log());
    }
}

#[test]
fn a_newest_log_that_is_visibly_damaged_is_refused() {
    let (home, game) = (Home::with_key(1), draughtagons());
    let (older, newest) = (game[2].to_string(), game[4].to_string());
    for damaged in
        [&newest[..150], &edited(&newest, |turns| turns.replace("D4-E5", "D4-E4")), &game[4].packed()[..120]]
    {
        home.refuses(
            &["apply", &format!("{damaged}\n> {older}"), "H7xF7"],
            3,
            &["newest log", "will not fall back"],
        );
    }
}

#[test]
fn a_cut_off_copy_does_no_harm_and_is_mentioned_only_if_it_may_be_newer() {
    let (home, game) = (Home::new(), draughtagons());
    let newest = game[4].to_string();
    for copy in [&newest[..150], &game[2].to_string()[..150], &newest[100..]] {
        let run = home.run(&["export", &format!("{copy}\n...\n{newest}")]);
        assert_eq!((run.err.clone(), run.log()), (String::new(), newest.clone()));
    }
    for unknown in [&newest[..45], &windmills()[5].to_string()[60..]] {
        assert_eq!(
            home.run(&["export", &format!("{unknown}\n...\n{newest}")]).expect(0, &["may be newer"]).log(),
            newest
        );
    }
}

#[test]
fn a_log_that_has_lost_its_newest_turns_from_the_middle_does_not_pass_for_an_old_copy() {
    let game = draughtagons();
    for damaged in
        [edited(&game[4], |_| "G7-F6,E5xG7".to_owned()), edited(game[4].packed(), |_| "packed:2".to_owned())]
    {
        assert!(find(format!("{damaged} {}", game[2]).as_bytes()).unwrap().doubt.is_some());
    }
}

#[test]
fn several_games_are_listed_and_forks_are_refused() {
    let (home, one, other) = (Home::new(), draughtagons(), windmills());
    let ids = [&one[0], &other[0]].map(|game| game.log().id()[..8].to_owned());
    home.refuses(
        &["show", &format!("{} {} {}", one[1], other[5], one[2])],
        3,
        &["several games", &ids[0], &ids[1], "2 turns"],
    );
    let fork = format!("{} {}", one[4], forced(&one[1], "E1-F1", 2));
    assert_eq!(find(fork.as_bytes()).unwrap_err(), FindError::Forked(2));
    home.refuses(&["show", &fork], 5, &["two versions"]);
}

#[test]
fn a_log_that_the_shell_has_split_is_told_to_use_a_dash() {
    let (home, log) = (Home::new(), draughtagons()[1].to_string());
    for at in [3, log.find('-').unwrap(), 76, log.len() - 2] {
        let (head, tail) = log.split_at(at);
        for command in
            [&["apply", head, tail, "E5xG7"][..], &["show", head, ">", tail], &["verify", head, tail]]
        {
            home.refuses(command, 2, &["split", "Put - in its place"]);
        }
    }
}

#[test]
fn a_seal_that_happens_to_hold_a_start_is_still_one_log() {
    let log = draughtagons()[2].to_string();
    let odd = [&log[..100], "pbm1/", &log[105..]].concat();
    assert_eq!(find(odd.as_bytes()).unwrap_err().kind(), "altered");
}

#[test]
fn a_chat_line_is_told_apart_from_mail_json_and_html() {
    let (home, log) = (Home::new(), draughtagons()[2].to_string());
    for text in [
        format!("Ann: {log}\nBob: ok\n\n"),
        format!("From Ann {log}\nTo: you\n"),
        format!("[12:01] Ann: {log}"),
        format!("<{log}>"),
        format!("<div>{}<br>{}</div>", &log[..70], &log[70..]),
        format!("P{}", &log[1..]),
    ] {
        assert_eq!(home.feed(&["export", "-"], text.as_bytes()).log(), log);
    }
}
