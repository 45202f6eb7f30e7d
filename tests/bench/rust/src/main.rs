//! kube_quantity's side of the benchmarks: OPERATION FILE, as compare.py describes.

use std::{env, fmt::Write, fs, hint::black_box, time::Instant};

use kube_quantity::ParsedQuantity;

const PASSES: usize = 9;

fn measure(items: usize, mut pass: impl FnMut() -> u64) {
    let mut checksum = pass();
    let mut times = [0.0; PASSES];
    for time in &mut times {
        let start = Instant::now();
        checksum = black_box(pass());
        *time = start.elapsed().as_nanos() as f64;
    }
    times.sort_by(f64::total_cmp);
    println!("{:.4} {checksum}", times[PASSES / 2] / items as f64);
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let data = fs::read_to_string(&arguments[2]).expect("cannot read the corpus");
    let lines: Vec<&str> = data.lines().collect();
    let all: Vec<ParsedQuantity> = lines
        .iter()
        .map(|&line| line.try_into().expect(line))
        .collect();
    let pairs = || all.chunks_exact(2);
    let mut text = String::new();

    match arguments[1].as_str() {
        "parse" => measure(lines.len(), || {
            let results = lines.iter().map(|&line| ParsedQuantity::try_from(line));
            results.filter(|result| black_box(result).is_err()).count() as u64
        }),
        "format" => measure(all.len(), || {
            let lengths = all.iter().map(|q| {
                text.clear();
                write!(text, "{q}").map_or(0, |()| text.len() as u64)
            });
            lengths.sum()
        }),
        "add" => measure(all.len() / 2, || {
            pairs().fold(0, |count, pair| {
                black_box(pair[0].clone() + pair[1].clone());
                count + 1
            })
        }),
        "cmp" => measure(all.len() / 2, || {
            pairs().filter(|pair| pair[0] < pair[1]).count() as u64
        }),
        other => panic!("unknown operation {other}"),
    }
}
