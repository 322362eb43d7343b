#include "analysis/platform/windows/system.h"

#include <algorithm>

#include "analysis/platform/memory.h"
#include "analysis/platform/system_name.h"

namespace flowlens {

SystemName system_name() { return {"Windows 10", "amd64"}; }

void release_free_memory() { HeapCompact(GetProcessHeap(), 0); }

// Large pages need a privilege that users lack.
void prefer_huge_pages() {}

namespace windows {

std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    auto size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string from_wide(std::wstring_view text) {
    std::string narrow(text.size() * 3, '\0');
    narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                                      static_cast<int>(narrow.size()), nullptr, nullptr));
    return narrow;
}

// The system's own messages are in the user's language and code page, and those of errno are not.
std::error_code last_error() {
    std::error_condition error = std::system_category().default_error_condition(static_cast<int>(GetLastError()));
    if (error.category() != std::generic_category()) return std::make_error_code(std::errc::io_error);
    return {error.value(), std::generic_category()};
}

Handle open_path(const std::string& path, DWORD access, DWORD flags, DWORD disposition) {
    std::wstring wide = wide_path(path);
    // Editors and virus scanners keep a file to themselves for a moment after it is written.
    constexpr int most_tries = 10;
    constexpr DWORD pause_milliseconds = 20;
    for (int tries = 1;; ++tries) {
        HANDLE handle = CreateFileW(wide.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, disposition, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr);
        if (handle != INVALID_HANDLE_VALUE) return Handle(handle);
        if (GetLastError() != ERROR_SHARING_VIOLATION || tries == most_tries) return nullptr;
        Sleep(pause_milliseconds);
    }
}

bool write_all(HANDLE file, std::string_view bytes) {
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        auto size = static_cast<DWORD>(std::min(bytes.size(), size_t{1} << 20));
        if (!WriteFile(file, bytes.data(), size, &written, nullptr)) return false;
    }
    return true;
}

}  // namespace windows
}  // namespace flowlens
