#include "atomsmith/encode.h"

#include "coding/batch_coder.h"
#include "coding/checks.h"
#include "coding/chunks.h"

namespace atomsmith {

using namespace coding;

namespace {

template <class T>
BatchCoder<T> make_coder(const MatrixRef<T>& dictionary, const CodingOptions& options) {
  const Index block_size = check_blocks(options.blocks, dictionary.rows(), dictionary.cols());
  return {dictionary, Rule(options, dictionary.rows(), dictionary.cols(), block_size),
          options.blocks};
}

/// Hands `sink` the codes of at most `most` signals at a time.
template <class T, class Sink>
void code_chunks(const BatchCoder<T>& coder, Chunks<T>& chunks, Index most, const Job& job,
                 const Sink& sink) {
  const auto share = [&](Index done) { return static_cast<double>(done) / chunks.signal_count(); };
  for (Index i = 0; i < chunks.size(); ++i) {
    const Batch<T> chunk = chunks.read_unchecked(i);
    for (Index first = 0; first < chunk.count;) {
      const Batch<T> batch = chunk.slice(first, most);
      const Index done = chunks.first(i) + first;
      if (auto codes = coder.try_code(batch, job.part(share(done), share(done + batch.count)))) {
        sink(*codes);
      } else {
        chunks.read(i);  // Throws, with the position of the bad value.
      }
      first += batch.count;
    }
  }
}

template <class T>
Codes<T> code_all(const BatchCoder<T>& coder, Chunks<T>& chunks, const Job& job) {
  Codes<T> all{.atoms = coder.atoms().count()};
  code_chunks(coder, chunks, chunks.signal_count(), job, [&](Codes<T>& codes) {
    if (all.count() == 0) {
      all = std::move(codes);
    } else {
      append(all, codes);
    }
  });
  return all;
}

template <class T>
Chunks<T> chunks_for(const Signals<T>& signals, Index atom_length, Index atoms, const Job& job) {
  check_lengths(signals.length(), signals.count(), atom_length, atoms);
  // Coding reads each signal once, so a chunk need only keep the threads busy, and can stay in
  // cache.
  const double bytes = std::max(0x1p20, 768.0 * sizeof(T) * signals.length()) * job.threads();
  return Chunks<T>(signals, static_cast<Index>(std::min<double>(bytes, kMaxChunkBytes)));
}

template <class T>
Codes<T> encode_once(const Signals<T>& signals, const MatrixRef<T>& dictionary,
                     const CodingOptions& options, const Execution& execution) {
  const Job job(execution, "coding");
  check_dictionary(dictionary, "dictionary");
  Chunks<T> chunks = chunks_for(signals, dictionary.rows(), dictionary.cols(), job);
  BatchCoder<T> coder = make_coder(dictionary, options);
  if (!signals.masked()) coder.prepare_gram(signals.count(), job);
  return code_all(coder, chunks, job);
}

}  // namespace

template <class T>
struct Encoder<T>::Prepared {
  BatchCoder<T> coder;
};

template <class T>
Encoder<T>::Encoder(const MatrixRef<T>& dictionary, const CodingOptions& options,
                    const Execution& execution) {
  check_dictionary(dictionary, "dictionary");
  auto prepared = std::make_shared<Prepared>(Prepared{make_coder(dictionary, options)});
  constexpr Index kManySignals = kMaxAtoms;
  prepared->coder.prepare_gram(kManySignals, Job(execution, "preparing"));
  prepared_ = std::move(prepared);
}

template <class T>
Codes<T> Encoder<T>::encode(const Signals<T>& signals, const Execution& execution) const {
  const auto& atoms = prepared_->coder.atoms();
  const Job job(execution, "coding");
  Chunks<T> chunks = chunks_for(signals, atoms.length(), atoms.count(), job);
  return code_all(prepared_->coder, chunks, job);
}

template <class T>
void Encoder<T>::encode_chunks(const Signals<T>& signals,
                               const std::function<void(const Codes<T>&)>& sink,
                               const Execution& execution) const {
  const auto& atoms = prepared_->coder.atoms();
  const Job job(execution, "coding");
  Chunks<T> chunks = chunks_for(signals, atoms.length(), atoms.count(), job);
  code_chunks(prepared_->coder, chunks, kMaxChunkBytes / sizeof(T) / atoms.length(), job, sink);
}

template class Encoder<float>;
template class Encoder<double>;

Codes<float> encode(const Signals<float>& signals, const MatrixRef<float>& dictionary,
                    const CodingOptions& options, const Execution& execution) {
  return encode_once(signals, dictionary, options, execution);
}

Codes<double> encode(const Signals<double>& signals, const MatrixRef<double>& dictionary,
                     const CodingOptions& options, const Execution& execution) {
  return encode_once(signals, dictionary, options, execution);
}

}  // namespace atomsmith
