//! Adds up its arguments: ./total 1.5Gi 512Mi

#[allow(dead_code)]
mod quantity;

use quantity::Quantity;

fn main() {
    let mut arguments = std::env::args().skip(1);
    match arguments.try_fold(Quantity::default(), |total, text| total.add(&text.parse()?)) {
        Ok(total) => println!("{total}"),
        Err(error) => {
            eprintln!("total: {error}");
            std::process::exit(1);
        }
    }
}
