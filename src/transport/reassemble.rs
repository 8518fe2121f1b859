//! Puts a log or a rider together that came in pieces, with times, names and other talk between them.
//!
//! No program's layout is known here. The text is cut into words, and likely choices of them are offered to the
//! caller, whose signatures prove a choice right. So a wrong guess costs time, and nothing else.

use std::collections::{BTreeSet, HashMap, HashSet};

use memchr::memmem;

use super::scan::{LOG_END, LOG_START, Shape, ends_a_log, scan};
use super::transcript::{REACH, Transcript};
use crate::log::{RIDER_END, RIDER_START, STATEMENT_END, STATEMENT_START};

/// The work that all failed attempts may take together, in bytes scanned. It comes to a second or two.
const MOST_WORK: usize = 80 << 20;
/// How many words that look like an end are tried as the end.
const MOST_ENDS: usize = 3;
/// How many whole logs may stand between two pieces.
const MOST_LOGS_BETWEEN: usize = 2;
/// How many of the most doubtful words are tried both ways: of those that seem to be talk, and of the others.
const DOUBTFUL_TALK: usize = 5;
const DOUBTFUL_PIECES: usize = 3;

/// What the caller makes of a guess.
pub enum GuessVerdict {
    Right,
    /// Finding that out took this much work, in bytes scanned.
    Wrong(usize),
}

#[derive(Debug, Clone, Copy)]
pub enum Sought {
    Log,
    Rider,
    Statement,
}

impl Sought {
    fn start(self) -> &'static [u8] {
        match self {
            Self::Log => LOG_START.as_bytes(),
            Self::Rider => &RIDER_START.as_bytes()[1..],
            Self::Statement => STATEMENT_START.as_bytes(),
        }
    }

    fn end(self) -> &'static [u8] {
        match self {
            Self::Log => LOG_END.as_bytes(),
            Self::Rider => RIDER_END.as_bytes(),
            Self::Statement => STATEMENT_END.as_bytes(),
        }
    }

    /// What a guess begins with, before its first word.
    fn opening(self) -> Vec<u8> {
        match self {
            Self::Log | Self::Statement => Vec::new(),
            Self::Rider => b"+".to_vec(),
        }
    }

    /// Whether a word holds the end, or the rest of an end that was itself cut in two.
    fn ends_in(self, word: &[u8]) -> bool {
        let end = self.end();
        let starts_with_rest =
            |cut| word.strip_prefix(&end[cut..]).is_some_and(|rest| matches!(rest, [] | [b'+', ..]));
        memmem::find(word, end).is_some() || (1..end.len()).any(starts_with_rest)
    }

    /// Whether a word holds another start, and no end before that.
    fn starts_in(self, word: &[u8]) -> bool {
        memmem::find(word, self.start()).is_some_and(|start| !self.ends_in(&word[..start]))
    }
}

struct TextWord<'a> {
    text: &'a [u8],
    position: usize,
    on_first_line: bool,
    ends_line: bool,
}

/// The search for the pieces of broken logs, which stops for good when its work is spent.
#[derive(Debug, Default)]
pub struct Reassembler {
    work: usize,
}

impl Reassembler {
    pub fn is_spent(&self) -> bool {
        self.work > MOST_WORK
    }

    /// Offers `judge` guesses at what starts at this position. Returns where the right guess ends.
    pub fn search(
        &mut self,
        transcript: &Transcript,
        start: usize,
        sought: Sought,
        used_ends: &BTreeSet<usize>,
        judge: &mut dyn FnMut(&str) -> GuessVerdict,
    ) -> Option<usize> {
        if self.is_spent() {
            return None;
        }
        // One hopeless log may take only a share, and once half is gone only the plainest guesses are made.
        let tries_doubtful = self.work < MOST_WORK / 2;
        let mut search =
            PieceSearch { transcript, start, sought, used_ends, judge, tried: HashSet::new(), work: 0 };
        let end = search.run(tries_doubtful);
        if end.is_none() {
            self.work += search.work;
        }
        end
    }
}

struct PieceSearch<'a> {
    transcript: &'a Transcript,
    start: usize,
    sought: Sought,
    used_ends: &'a BTreeSet<usize>,
    judge: &'a mut dyn FnMut(&str) -> GuessVerdict,
    tried: HashSet<String>,
    work: usize,
}

impl<'a> PieceSearch<'a> {
    fn run(&mut self, tries_doubtful: bool) -> Option<usize> {
        let mut trails = Vec::new();
        // Some exports list the newest message first.
        for (backwards, same_field) in [(false, true), (false, false), (true, true), (true, false)] {
            let trail = self.trail(backwards, same_field);
            if let Some(end) = self.try_each_end(&trail, Self::try_plain_choices) {
                return Some(end);
            }
            trails.push(trail);
        }
        trails.retain(|_| tries_doubtful);
        trails.iter().find_map(|trail| self.try_each_end(trail, Self::try_doubtful_words))
    }

    fn is_spent(&self) -> bool {
        self.work > MOST_WORK / 4
    }

    /// The start's own line from the start on, then the lines after it or, nearest first, those before it.
    fn lines(&self, backwards: bool) -> Box<dyn Iterator<Item = (usize, &'a [u8])> + 'a> {
        let bytes = self.transcript.bytes();
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let after = &bytes[self.start..bytes.len().min(self.start + REACH)];
        let onwards = after.split(is_line_end).scan(self.start, |next, line| {
            let position = std::mem::replace(next, *next + line.len() + 1);
            Some((position, line))
        });
        if !backwards {
            return Box::new(onwards);
        }
        let before = &bytes[self.start.saturating_sub(REACH)..self.start];
        let earlier = before.rsplit(is_line_end).scan(self.start + 1, |next, line| {
            *next -= line.len() + 1;
            Some((*next, line))
        });
        Box::new(onwards.take(1).chain(earlier.skip(1)))
    }

    /// The words from the start up to the last possible end.
    fn trail(&mut self, backwards: bool, same_field: bool) -> Vec<TextWord<'a>> {
        let field = self.transcript.field_at(self.start);
        let mut trail: Vec<TextWord> = Vec::new();
        let mut ends = 0;
        let mut logs_between = 0;
        for (position, line) in self.lines(backwards) {
            self.work += 4 * (line.len() + 1);
            if same_field && self.transcript.field_at(position) != field {
                continue;
            }
            for word in words_of(line, position, position == self.start) {
                let is_end = self.sought.ends_in(word.text);
                if !trail.is_empty() && self.sought.starts_in(word.text) {
                    logs_between += 1;
                    let is_passable = is_end || word.text == trail[0].text;
                    if !is_passable || logs_between > MOST_LOGS_BETWEEN {
                        return trail;
                    }
                    continue;
                }
                let span = word.position..word.position + word.text.len();
                if !trail.is_empty() && self.used_ends.range(span).next().is_some() {
                    continue;
                }
                trail.push(word);
                ends += usize::from(is_end);
                if ends == MOST_ENDS {
                    return trail;
                }
            }
        }
        trail
    }

    fn try_each_end(
        &mut self,
        trail: &[TextWord],
        try_choices: fn(&mut Self, &[TextWord]) -> bool,
    ) -> Option<usize> {
        let sought = self.sought;
        let mut ends = (1..trail.len()).filter(|&index| sought.ends_in(trail[index].text));
        let last = &trail[ends.find(|&end| try_choices(self, &trail[..=end]))?];
        let within_word = memmem::find(last.text, sought.end()).map_or(0, |at| at + sought.end().len() - 1);
        Some(last.position + within_word)
    }

    fn try_plain_choices(&mut self, words: &[TextWord]) -> bool {
        let scores = likeness_scores(words);
        self.try_choice(words, |index| scores[index] > 0)
            || self.try_choice(words, |index| words[index].on_first_line || words[index].ends_line)
            || self.try_choice(words, |_| true)
            || self.try_spaces_as_pluses(words)
    }

    /// Web forms turn each plus into a space.
    fn try_spaces_as_pluses(&mut self, words: &[TextWord]) -> bool {
        let last = &words[words.len() - 1];
        let Some(text) = self.transcript.bytes().get(self.start..last.position + last.text.len()) else {
            return false;
        };
        let mut guess = self.sought.opening();
        guess.extend(text.iter().map(|&byte| if byte == b' ' { b'+' } else { byte }));
        self.try_guess(&guess)
    }

    fn try_doubtful_words(&mut self, words: &[TextWord]) -> bool {
        let scores = likeness_scores(words);
        let mut by_doubt: Vec<usize> = (1..words.len() - 1).collect();
        by_doubt.sort_by_key(|&index| scores[index].abs());
        let talk = by_doubt.iter().filter(|&&index| scores[index] <= 0).take(DOUBTFUL_TALK);
        let pieces = by_doubt.iter().filter(|&&index| scores[index] > 0).take(DOUBTFUL_PIECES);
        let doubtful: Vec<usize> = talk.chain(pieces).copied().collect();
        let mut reversals: Vec<u32> = (1..1 << doubtful.len()).collect();
        reversals.sort_by_key(|reversed| reversed.count_ones());
        reversals.into_iter().any(|reversed| {
            let bit_of = |index| doubtful.iter().position(|&doubted| doubted == index);
            let is_reversed = |index| bit_of(index).is_some_and(|bit| reversed >> bit & 1 == 1);
            self.try_choice(words, |index| (scores[index] > 0) != is_reversed(index))
        })
    }

    /// Tries the first word, the last, and the chosen ones between them.
    fn try_choice(&mut self, words: &[TextWord], is_chosen: impl Fn(usize) -> bool) -> bool {
        if self.is_spent() {
            return false;
        }
        let mut guess = self.sought.opening();
        for (index, word) in words.iter().enumerate() {
            if index == 0 || index == words.len() - 1 || is_chosen(index) {
                guess.extend(word.text);
                guess.push(b' ');
            }
        }
        self.work += words.len();
        self.try_guess(&guess)
    }

    fn try_guess(&mut self, guess: &[u8]) -> bool {
        self.work += guess.len();
        let mut first = None;
        scan(guess, |candidate| {
            first.get_or_insert_with(|| (candidate.shape, candidate.start.offset, candidate.text.to_owned()));
        });
        let Some((Shape::Whole | Shape::Rider | Shape::Statement, start, text)) = first else { return false };
        let is_another = start != self.sought.opening().len();
        if is_another || self.is_spent() || self.tried.contains(&text) {
            return false;
        }
        let GuessVerdict::Wrong(work) = (self.judge)(&text) else { return true };
        self.work += work;
        self.tried.insert(text);
        false
    }
}

fn words_of(line: &[u8], position: usize, on_first_line: bool) -> Vec<TextWord<'_>> {
    let mut words = Vec::new();
    let mut start = 0;
    for (index, &byte) in line.iter().chain(b" ").enumerate() {
        // A name may be glued to its message by a colon, but a log has colons of its own before its seal.
        let is_start = on_first_line && start == 0;
        let ends_name = byte == b':' && !is_start && !line[..index].ends_with(b"packed");
        if ends_name || byte.is_ascii_whitespace() || matches!(byte, b'>' | b'|') || ends_a_log(byte) {
            let text = &line[start..index + usize::from(ends_name)];
            if text.iter().any(u8::is_ascii_graphic) {
                words.push(TextWord { text, position: position + start, on_first_line, ends_line: false });
            }
            start = index + 1;
        }
    }
    if let Some(last) = words.last_mut() {
        last.ends_line = true;
    }
    words
}

/// For each word, how much more it looks like a piece of a log than like a name, a time or talk.
fn likeness_scores(words: &[TextWord]) -> Vec<i32> {
    const LONGEST_NAME: usize = 32;
    let mut counts: HashMap<&[u8], usize> = HashMap::new();
    words.iter().for_each(|word| *counts.entry(word.text).or_default() += 1);
    let mut seen = HashSet::new();
    let score = |word: &'_ TextWord| {
        let is_first_copy = seen.insert(word.text.to_vec());
        // Names and dates come again and again. A long word that does is a piece that an export holds twice.
        let is_repeat = counts[word.text] > 1 && (word.text.len() <= LONGEST_NAME || !is_first_copy);
        let likeness = likeness(word.text) + if word.ends_line { 6 } else { 0 };
        if is_repeat { likeness.min(0) - 30 } else { likeness }
    };
    words.iter().map(score).collect()
}

/// A log is long, and mixes capitals, digits and signs as no word or time does.
fn likeness(word: &[u8]) -> i32 {
    const LONGEST_WORD: usize = 16;
    let evidence = |pair: &[u8]| match (pair[0], pair[1]) {
        (_, b':') => -6,
        (_, b'A'..=b'Z') => 4,
        (_, b'+' | b'/') => 1,
        (b'0'..=b'9', b'0'..=b'9') => -1,
        (b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9') | (b'0'..=b'9', b'a'..=b'z') => 2,
        (_, b'a'..=b'z') => -1,
        _ => 0,
    };
    let signs = word.iter().filter(|byte| byte.is_ascii_graphic()).count();
    word.windows(2).map(evidence).sum::<i32>() + signs.saturating_sub(LONGEST_WORD) as i32 - 12
}
