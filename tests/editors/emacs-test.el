;;; emacs-test.el --- Drives flowlens from a real Emacs.  Run: scripts/test emacs  -*- lexical-binding: t -*-

(require 'ert)
(require 'flowlens)

(setq eglot-sync-connect 120
      eglot-connect-timeout 120
      jsonrpc-default-request-timeout 120)
(flowlens-setup)

(defun test-wait (what condition)
  "Let the server talk until CONDITION holds; WHAT names it in a failure."
  (let ((deadline (+ (float-time) 120)))
    (while (not (funcall condition))
      (when (> (float-time) deadline) (ert-fail (concat "timed out waiting for " what)))
      (accept-process-output nil 0.05))))

(defun test-visit (name)
  "Visit the example NAME, and do what the command loop would do next."
  (find-file (expand-file-name (concat "src/post/" name) (getenv "WORKSPACE")))
  (run-hooks 'post-command-hook)
  (test-wait "Eglot" #'eglot-managed-p))

(defun test-go (text)
  (goto-char (point-min))
  (search-forward text)
  (goto-char (match-beginning 0)))

(defun test-dead-stores ()
  "Each dead store that Flymake shows, as its line and the text that it covers."
  (cl-loop for found in (flymake-diagnostics)
           for start = (flymake-diagnostic-beg found)
           when (string-search "dead-store" (flymake-diagnostic-text found))
           collect (list (line-number-at-pos start)
                         (buffer-substring-no-properties start (flymake-diagnostic-end found)))))

(defun test-wait-for-dead-stores (expected)
  (eglot--signal-textDocument/didChange)
  (flymake-start)
  (test-wait (format "the dead stores %S" expected) (lambda () (equal (test-dead-stores) expected))))

(defmacro test-editing (name &rest body)
  "Run BODY in the example NAME, then throw its edits away."
  (declare (indent 1))
  `(progn (test-visit ,name)
          (unwind-protect (progn ,@body)
            (set-buffer-modified-p nil)
            (kill-buffer))))

(ert-deftest a-dead-store-shows-and-typing-makes-it-go ()
  (test-editing "Mistakes.java"
    (test-wait-for-dead-stores '((5 "price")))
    (test-go "kilos * 120")
    (insert "price + ")
    (test-wait-for-dead-stores nil)))

(ert-deftest a-constant-shows-in-eldoc-and-as-a-hint ()
  (test-editing "Prices.java"
    (test-go "area * 10")
    (let (shown)
      (switch-to-buffer (current-buffer))
      (eglot-hover-eldoc-function (lambda (text &rest _) (setq shown text)))
      (test-wait "the hover" (lambda () shown))
      (should (string-search "int area = 42" shown)))
    (eglot--update-hints-1 (point-min) (point-max))
    (test-wait "the hint"
               (lambda ()
                 (cl-loop for overlay in (overlays-in (point-min) (point-max))
                          thereis (string-search "area: 42" (concat (overlay-get overlay 'before-string)
                                                                    (overlay-get overlay 'after-string))))))))

(ert-deftest find-implementation-lists-the-callees ()
  (test-editing "Main.java"
    (test-go "days(12)")
    (let* (files
           (xref-show-xrefs-function
            (lambda (fetch _)
              (setq files (cl-loop for item in (funcall fetch)
                                   collect (file-name-base (xref-location-group (xref-item-location item))))))))
      (eglot-find-implementation)
      (should (equal (sort files #'string<) '("Bike" "Plane" "Train" "Van"))))))

(defun test-go-to-callee (text)
  "Go to the callee of the call at TEXT, and take the first choice.
Return the file, the line, and the prompt if there was one."
  (test-go text)
  (let (asked)
    (cl-letf (((symbol-function 'completing-read)
               (lambda (prompt table &rest _) (setq asked prompt) (car (all-completions "" table)))))
      (save-current-buffer
        (flowlens-go-to-callee)
        (list (file-name-base buffer-file-name) (line-number-at-pos) asked)))))

(ert-deftest go-to-callee-jumps-only-where-it-is-certain ()
  (test-editing "Main.java"
    (should (equal (test-go-to-callee "total()") '("Prices" 14 nil)))
    (should (equal (test-go-to-callee "Parcel();") '("Parcel" 3 nil)))
    (should (equal (test-go-to-callee "days(12)") '("Bike" 5 "Callees of days. Go to: ")))
    (goto-char (point-max))
    (insert "class Job extends Thread { public void run() {} void start(Thread any) { any.run(); } }")
    (should (equal (test-go-to-callee "run();")
                   '("Main" 17 "Callees of run. A library's code may run. Go to: ")))))

(ert-deftest a-library-opens-read-only-under-the-same-server-and-leads-on ()
  (test-editing "Routes.java"
    (let ((server (eglot-current-server)))
      (test-go "parseInt")
      (save-current-buffer
        (flowlens-go-to-callee)
        (run-hooks 'post-command-hook)
        (test-wait "Eglot" #'eglot-managed-p)
        (should (looking-at-p "parseInt(String"))
        (should buffer-read-only)
        (should (eq (eglot-current-server) server))
        (search-forward "(S")
        (xref-find-definitions "String")
        (should (equal (file-name-base buffer-file-name) "String"))))))

(ert-deftest beside-jdtls-flymake-checks-unsaved-text ()
  ;; Any server will do in the place of jdtls; Eglot's own findings are then switched off.
  (let ((eglot-managed-mode-hook nil))
    (flowlens-setup-beside-jdtls)
    (test-editing "Routes.java"
      (should (memq #'flowlens-flymake flymake-diagnostic-functions))
      (remove-hook 'flymake-diagnostic-functions #'eglot-flymake-backend t)
      (test-go "int done = 0;")
      (insert "/* é😀 */ gap = 1; ")
      (let (found)
        (flowlens-flymake (lambda (diagnostics) (setq found diagnostics)))
        (test-wait "flowlens check" (lambda () found))
        (should (equal (mapcar (lambda (one) (buffer-substring (flymake-diagnostic-beg one) (flymake-diagnostic-end one)))
                               found)
                       '("gap")))))))

(ert-deftest beside-jdtls-a-file-outside-its-projects-gets-more-rules ()
  (let ((eglot-managed-mode-hook nil))
    (flowlens-setup-beside-jdtls)
    (test-editing "Mistakes.java"
      (cl-flet ((reports-unused-after (diagnostics)
                  (let (found)
                    (eglot-handle-notification (eglot-current-server) 'textDocument/publishDiagnostics
                                               :uri (eglot-path-to-uri buffer-file-name) :diagnostics diagnostics)
                    (flowlens-flymake (lambda (all) (setq found all)))
                    (test-wait "flowlens check" (lambda () found))
                    (seq-some (lambda (one) (string-search "unused-variable" (flymake-diagnostic-text one))) found))))
        (remove-hook 'flymake-diagnostic-functions #'flowlens-flymake t)
        (should (reports-unused-after
                 [(:source "Java" :code "16" :severity 2 :message "a non-project file"
                   :range (:start (:line 0 :character 0) :end (:line 0 :character 1)))]))
        (should-not (reports-unused-after []))))))
