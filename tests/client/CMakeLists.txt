add_library(client STATIC Documents.cpp Editor.cpp Process.cpp)
compile_by_folder(client)
target_include_directories(client PUBLIC ..)
target_link_libraries(client PUBLIC ir protocol)
