// OpenEXR before 3.2 packs and unpacks its blocks with these two functions of zlib's, and spends most of a file's time
// in them. The program's own stand in for them, with the library that later versions use, at over twice the speed.
#include <libdeflate.h>
#include <zlib.h>

#include <array>
#include <memory>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): zlib has its own style.
extern "C" int compress2(Bytef* to, uLongf* room, const Bytef* from, uLong size, int level) {
  struct Free {
    void operator()(libdeflate_compressor* packer) const { libdeflate_free_compressor(packer); }
  };
  thread_local std::array<std::unique_ptr<libdeflate_compressor, Free>, Z_BEST_COMPRESSION + 1> packers;
  if (level < Z_DEFAULT_COMPRESSION || level > Z_BEST_COMPRESSION) return Z_STREAM_ERROR;
  if (level == Z_DEFAULT_COMPRESSION) level = 6;
  auto& packer = packers[level];
  if (!packer) packer.reset(libdeflate_alloc_compressor(level));
  if (!packer) return Z_MEM_ERROR;
  *room = libdeflate_zlib_compress(packer.get(), from, size, to, *room);
  return *room > 0 ? Z_OK : Z_BUF_ERROR;
}

extern "C" int uncompress(Bytef* to, uLongf* room, const Bytef* from, uLong size) {
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> unpacker(
      libdeflate_alloc_decompressor(), &libdeflate_free_decompressor);
  if (!unpacker) return Z_MEM_ERROR;
  size_t written = 0;
  const libdeflate_result result = libdeflate_zlib_decompress(unpacker.get(), from, size, to, *room, &written);
  *room = written;
  if (result == LIBDEFLATE_SUCCESS) return Z_OK;
  return result == LIBDEFLATE_INSUFFICIENT_SPACE ? Z_BUF_ERROR : Z_DATA_ERROR;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
